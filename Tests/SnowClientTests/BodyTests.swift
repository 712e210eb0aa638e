import Foundation
import SnowRuntime
import TestServer
import XCTest

class BodyTests: WireTestCase {
    private func sent(_ call: (any Bodies) async throws -> Void) async throws -> RecordedRequest {
        let server = try TestServer(.status(204))
        try await call(BodiesService(baseUrl: server.url, transporter: transporter))
        return server.last
    }

    private func checkBody(_ request: RecordedRequest, _ type: String?, _ text: String, line: UInt = #line) {
        XCTAssertEqual(request["Content-Type"], type, line: line)
        XCTAssertEqual(request.text, text, line: line)
        XCTAssertEqual(request["Content-Length"], "\(text.utf8.count)", line: line)
    }

    func testHeadersGoAsTheyAre() async throws {
        let request = try await sent { try await $0.headers(cache: "max-age=3600, a b%", ids: [1, 2]) }
        XCTAssertEqual(request["Cache-Control"], "max-age=3600, a b%")
        XCTAssertEqual(request["X-Ids"], "1,2")
        XCTAssertEqual(request["X-Service"], "1")
        XCTAssertNil(request["Cookie"])
        for value in ["é\u{2028}写真", "a\tb", ""] {
            check(try await sent { try await $0.headers(cache: value) }["Cache-Control"], value)
        }
        check(try await sent { try await $0.headers(argument: ["a": [1, "\n"]]) }["X-Arg"], #"{"a":[1,"\n"]}"#)
    }

    func testWhichHeaderWins() async throws {
        check(try await sent { try await $0.post() }["X-Level"], "service")
        check(try await sent { try await $0.headers() }["X-Level"], "endpoint")
        check(try await sent { try await $0.headers(level: "parameter") }["X-Level"], "parameter")
        let layered = try await sent {
            try await $0.with(headers: ["X-LEVEL": "first", "X-A": "1"]).with(headers: ["x-level": "last"]).headers(
                level: "p")
        }
        XCTAssertEqual([layered["X-Level"], layered["X-A"]], ["last", "1"])
    }

    func testALineBreakInAHeaderSendsNothing() async throws {
        let server = try TestServer(.status(204))
        let service = BodiesService(baseUrl: server.url, transporter: transporter)
        let account = AccountService(baseUrl: server.url, transporter: transporter)
        for value in ["a\r\nX-Evil: 1", "a\n", "\ra", "a\0b"] {
            try await expectError(.invalidRequest, mentioning: "Cache-Control") {
                try await service.headers(cache: value)
            }
            try await expectError(.invalidRequest) { try await service.headers(first: value) }
            try await expectError(.invalidRequest) { try await service.with(headers: ["X-A": value]).post() }
            try await expectError(.invalidRequest) { try await service.with(headers: [value: "1"]).post() }
            account.setToken(AccessToken(value))
            try await expectError(.invalidRequest) { try await account.me() }
        }
        XCTAssertEqual(server.connectionCount, 0)
    }

    func testCookies() async throws {
        check(try await sent { try await $0.headers(first: "x/y%3D==", second: 2) }["Cookie"], "a=x/y%3D==; b=2")
        check(try await sent { try await $0.headers(first: "1; admin=é") }["Cookie"], "a=1%3B%20admin=%C3%A9")
        check(
            try await sent { try await $0.with(headers: ["Cookie": "z=0"]).headers(first: "\"q\"") }["Cookie"],
            "z=0; a=\"q\"")
    }

    func testJSONBodies() async throws {
        let json = "application/json"
        checkBody(try await sent { try await $0.model(post: samplePost) }, json, samplePostJSON)
        checkBody(try await sent { try await $0.optional(post: samplePost) }, json, samplePostJSON)
        checkBody(try await sent { try await $0.optional() }, nil, "")
        checkBody(
            try await sent { try await $0.dates(dates: [sampleDate + 0.25]) }, json, #"["2020-02-11T09:30:28.250Z"]"#)
        checkBody(try await sent { try await $0.wrapped(name: "é\"") }, json, #"{"user":"é\""}"#)
        checkBody(try await sent { try await $0.object() }, json, "{}")
        checkBody(
            try await sent { try await $0.object(userName: "a", at: sampleDate) }, json,
            #"{"createdAt":"2020-02-11T09:30:28Z","userName":"a"}"#)
    }

    func testPatch() async throws {
        for (patch, text) in [(Patch.absent, "{}"), (.null, #"{"a":null}"#), (.value(1), #"{"a":1}"#)] {
            check(try await sent { try await $0.edit(edit: Edit(a: patch)) }.text, text)
            XCTAssertEqual(try JSONDecoder().decode(Edit.self, from: Data(text.utf8)).a, patch)
        }
    }

    func testRawBodies() async throws {
        checkBody(try await sent { try await $0.text(text: "é \"x\"") }, "text/plain; charset=utf-8", "é \"x\"")
        checkBody(try await sent { try await $0.bytes(bytes: Data("ab".utf8)) }, "application/octet-stream", "ab")
        checkBody(try await sent { try await $0.csv(rows: "a,b\r\n") }, "text/csv", "a,b\r\n")
    }

    func testForms() async throws {
        let form = "application/x-www-form-urlencoded"
        checkBody(
            try await sent { try await $0.form(value: "a&b=c+é", ids: [1, 2]) }, form,
            "value=a%26b%3Dc%2B%C3%A9&id%5B%5D=1&id%5B%5D=2")
        checkBody(try await sent { try await $0.form() }, form, "")
        checkBody(
            try await sent { try await $0.formModel(filter: Filter(zone: "a b", tags: ["x"])) }, form,
            "zone=a%20b&tags=x")
    }

    func testEveryMethod() async throws {
        let server = try TestServer(.status(200))
        let service = BodiesService(baseUrl: server.url, transporter: transporter)
        try await service.headers()
        try await service.post()
        try await service.put()
        try await service.delete(text: "gone")
        try await service.query(text: "find")
        try await service.edit(edit: Edit())
        try await service.head()
        try await service.options()
        try await service.trace()
        try await service.connect()
        let requests = server.requests
        XCTAssertEqual(Set(requests.map(\.method)), Set(HTTPMethod.allCases.map(\.rawValue)))
        XCTAssertEqual(requests[..<5].map { $0["Content-Length"] }, [nil, "0", "0", "4", "4"])
        XCTAssertEqual(requests[..<5].map(\.text), ["", "", "", "gone", "find"])
    }

    func testAValueThatJSONCannotHoldNamesItsPlace() async throws {
        try await expectError(.invalidRequest, mentioning: "[1]: the date is out of range") {
            try await sent { try await $0.dates(dates: [sampleDate, Date(timeIntervalSince1970: .infinity)]) }
        }
    }
}
