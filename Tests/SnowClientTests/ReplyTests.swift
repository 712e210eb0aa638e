import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import XCTest

class ReplyTests: WireTestCase {
    private func answer<Value>(_ reply: ServerReply, _ call: (RepliesService) async throws -> Value) async throws
        -> Value
    {
        let server = try TestServer(reply)
        defer { server.stop() }
        return try await call(RepliesService(baseUrl: server.url, transporter: transporter))
    }

    func testDatesOfEveryForm() async throws {
        let json = #"["2020-02-11T09:30:28Z","2020-02-11T09:30:28.123286Z","2020-02-11T10:30:38.303+01:00"]"#
        let dates = try await answer(.json(json)) { try await $0.dates() }
        XCTAssertEqual(dates.map { ($0.timeIntervalSince(sampleDate) * 1e6).rounded() }, [0, 123_286, 10_303_000])
    }

    func testAnEmptyBody() async throws {
        for reply in [ServerReply.status(204), .status(200)] {
            try await answer(reply) { try await $0.nothing() }
            check(try await answer(reply) { try await $0.maybe() }, nil)
            check(try await answer(reply) { try await $0.maybeText() }, nil)
            check(try await answer(reply) { try await $0.text() }, "")
            check(try await answer(reply) { try await $0.bytes() }, Data())
            try await expectError(.failedToMapResponse, mentioning: "expected Order, but the body is empty") {
                try await answer(reply) { try await $0.order() }
            }
        }
        try await answer(.status(200, "<not json>")) { try await $0.nothing() }
        for reply in [ServerReply.json("null"), .status(200, "\r\n"), .status(404, "<html>")] {
            check(try await answer(reply) { try await $0.maybe() }, nil)
        }
        try await expectError(.unexpectedResponse) { try await answer(.status(410)) { try await $0.maybe() } }
    }

    func testRawResults() async throws {
        check(try await answer(.json("\"é\"")) { try await $0.text() }, "\"é\"")
        check(try await answer(.status(200, " ")) { try await $0.maybeText() }, " ")
        check(try await answer(ServerReply(data: pngBytes)) { try await $0.bytes() }, pngBytes)
        let latin = ServerReply(headers: ["Content-Type": "text/plain; charset=\"ISO-8859-1\""], data: Data([0xE9]))
        check(try await answer(latin) { try await $0.text() }, "é")
        try await expectError(.failedToMapResponse, mentioning: "not text") {
            try await answer(ServerReply(data: pngBytes)) { try await $0.text() }
        }
    }

    func testUnwrapAndResponse() async throws {
        let reply = ServerReply.json("\u{FEFF}" + #"{"the_name":"x"}"#, status: 201, headers: ["ETag": "1"])
        let response = try await answer(reply) { try await $0.name() }
        XCTAssertEqual(
            [response.body, "\(response.code)", response.headers["etag"], response.url?.path],
            ["x", "201", "1", "/reply"])
        try await expectError(.failedToMapResponse, mentioning: "the_name: the key is missing") {
            try await answer(.json("{}")) { try await $0.name() }
        }
    }

    func testRepeatedHeadersReachTheCallerApart() async throws {
        let rest = "Set-Cookie: a=1\r\nSet-Cookie: b=2\r\n\r\n" + #"{"the_name":"x"}"#
        let response = try await answer(.raw("HTTP/1.1 200 OK\r\n" + rest)) { try await $0.name() }
        let error = try await expectError(.unexpectedResponse) {
            try await answer(.raw("HTTP/1.1 403 No\r\n" + rest)) { try await $0.name() }
        }
        XCTAssertEqual(response.headers.values(for: "Set-Cookie"), ["a=1", "b=2"])
        XCTAssertEqual(error.details?.headers.values(for: "set-cookie"), ["a=1", "b=2"])
    }

    func testNewValuesAreKeptAndEncodedBack() async throws {
        let json = #"{"id":7,"status":"archived","title":"Hi","user_id":1}"#
        let post = try await answer(.json(json)) { try await $0.post() }
        XCTAssertEqual(post.status, .unknown("archived"))
        XCTAssertEqual(try encoded(post), json)

        let petsJSON =
            #"[{"lives":9,"type":"cat"},{"good":true,"type":"canine"},{"type":"none"},{"fins":[2],"type":"fish"}]"#
        let pets = try await answer(.json(petsJSON)) { try await $0.pets() }
        XCTAssertEqual(
            pets, [.cat(Cat(lives: 9)), .dog(Dog(good: true)), .none, .unknown(["type": "fish", "fins": [2]])])
        XCTAssertEqual(try encoded(pets), petsJSON)
    }

    func testNumbersStayExact() async throws {
        let json = #"{"any":[9007199254740993],"big":9007199254740993,"price":1234567890.0123456789}"#
        let numbers = try await answer(.json(json)) { try await $0.numbers() }
        XCTAssertEqual(numbers.big, 9_007_199_254_740_993)
        XCTAssertEqual(numbers.any, [9_007_199_254_740_993])
        XCTAssertEqual(try encoded(numbers), json)
    }

    func testAnErrorStatusReachesTheCaller() async throws {
        let server = try TestServer(
            .json(#"{"current":4}"#, status: 409, headers: ["X-Id": "9"]), .json(#"{"message":"no"}"#, status: 422),
            .status(422, "<html>"), .status(502, #"{"message":"no"}"#), .status(304))
        let service = BlogService(baseUrl: server.url, transporter: transporter)
        service.setToken(AccessToken("t"))
        var errors: [SnowError] = []
        for _ in 0..<5 {
            errors.append(try await expectError(.unexpectedResponse) { try await service.addPost(model: samplePost) })
        }
        XCTAssertEqual(errors.map { $0.details?.statusCode }, [409, 422, 422, 502, 304])
        XCTAssertEqual(errors[0].description, "Blog.addPost (POST /posts): the server answered with status 409")
        XCTAssertEqual(errors[0].localizedDescription, errors[0].description)
        XCTAssertEqual(errors[0].details?.headers["x-id"], "9")
        XCTAssertEqual(errors[0].details?.url, server.url("/posts"))
        XCTAssertEqual(errors[0].payload as? Conflict, Conflict(current: 4))
        XCTAssertEqual(errors[1].payload as? Problem, Problem(message: "no"))
        XCTAssertEqual(errors[2].data, Data("<html>".utf8))
        XCTAssertTrue(errors[2...].allSatisfy { $0.payload == nil })
    }

    func testAnErrorBodyThatDoesNotDecodeSaysWhy() async throws {
        for (reply, cause) in [
            (ServerReply.json(#"{"detail":"no"}"#, status: 422), "message: the key is missing"),
            (.status(422), "expected Problem, but the body is empty"),
            (.status(422, String(repeating: " ", count: 99)), "the reply is longer than the limit of 50 bytes"),
        ] {
            let server = try TestServer(reply)
            let service = BlogService(baseUrl: server.url, transporter: transporter)
            service.limits.bufferedReply = 50
            let error = try await expectError(.unexpectedResponse) { try await service.getPost() }
            XCTAssertEqual(
                error.reason, "the server answered with status 422, and its body does not decode as Problem: \(cause)")
            XCTAssertNotNil(error.details?.underlyingError)
            XCTAssertNil(error.payload)
        }
    }

    func testADecodingErrorNamesThePlace() async throws {
        for (json, place) in [
            (#"{"items":[{"price":1},{"price":2},{"price":"3"}]}"#, "items[2].price: expected Double"),
            (#"{"items":[{"price":null}]}"#, "items[0].price: expected Double, found null"),
            (#"{"items":[{}]}"#, "items[0].price: the key is missing"), (#"{"items":{}}"#, "items: expected an array"),
            ("[]", "expected an object"), ("{", "not valid JSON"), ("\n<!doctype html>", "the body is HTML or XML"),
        ] {
            let error = try await expectError(.failedToMapResponse, mentioning: place) {
                try await answer(.json(json)) { try await $0.order() }
            }
            XCTAssertEqual(error.details?.statusCode, 200)
            XCTAssertEqual(error.data, Data(json.utf8))
            XCTAssertTrue(error.details?.underlyingError is DecodingError)
        }
        try await expectError(.failedToMapResponse, mentioning: "named.7: expected an RFC 3339 date") {
            try await answer(.json(#"{"one":"2020-02-11T09:30:28Z","named":{"7":1}}"#)) { try await $0.times() }
        }
    }

    func testABodyInAnotherFormatSaysWhatCame() async throws {
        let other = "expected JSON, but the body is"
        let deep = String(repeating: "[", count: 513) + String(repeating: "]", count: 513)
        for (type, body, cause) in [
            ("application/pdf", Data("%PDF-1.7".utf8), "\(other) a PDF file (Content-Type: application/pdf)"),
            ("application/json", pngBytes, "\(other) a PNG file"),
            (
                "application/x-protobuf", Data([8, 0x96, 1]),
                "\(other) binary data (Content-Type: application/x-protobuf)"
            ),
            ("Text/CSV; key=s3cret", Data("a,b\n1,2".utf8), "\(other) other text (Content-Type: text/csv)"),
            ("s3cret", Data("<p>".utf8), "\(other) HTML or XML"),
            (
                "application/x-ndjson", Data("{}\r\n{}\r\n".utf8),
                "\(other) JSON Lines, which an EventStream reads (Content-Type: application/x-ndjson)"
            ),
            ("text/plain", Data(deep.utf8), "the JSON is nested more than 512 levels deep"),
            ("text/plain", Data("{\n\"items\": [".utf8), "the body is not valid JSON"),
            ("text/plain", Data("[]".utf8), "expected an object, found an array"),
        ] {
            let error = try await expectError(.failedToMapResponse) {
                try await answer(ServerReply(headers: ["Content-Type": type], data: body)) { try await $0.order() }
            }
            XCTAssertEqual(error.reason, "the reply does not decode: \(cause)")
        }
    }

    func testAValueOfAnotherKindSaysWhatCame() async throws {
        let outOfRange = "found a number that is out of range or malformed"
        for (members, cause) in [
            (#""big":1.5"#, "big: expected Int64, found a number with a fraction"),
            (#""big":1e30"#, "big: expected Int64, \(outOfRange)"),
            (#""big":01"#, "big: expected Int64, \(outOfRange)"),
            (#""big":true"#, "big: expected Int64, found a boolean"),
            (#""big":[1]"#, "big: expected Int64, found an array"),
            (#""big":1,"any":[1e-400]"#, "any[0]: expected JSON, \(outOfRange)"),
            (#""big":1,"any":{"a":"\q"}"#, "any.a: expected JSON, found a string that is not valid in JSON"),
            (#""big":1,"any":1,"price":"9.90""#, "price: expected Decimal, found a string; '@format(string)' reads it"),
            (#""big":1,"any":1,"price":{}"#, "price: expected Decimal, found an object"),
            (#""big":1,"any":1,"price":1e400"#, "price: expected Decimal, \(outOfRange)"),
        ] {
            let error = try await expectError(.failedToMapResponse) {
                try await answer(.json("{\(members)}")) { try await $0.numbers() }
            }
            XCTAssertEqual(error.reason, "the reply does not decode: \(cause)")
        }
        try await expectError(
            .failedToMapResponse,
            mentioning: "[0]: expected an RFC 3339 date such as 2020-02-11T09:30:00Z, found a number"
        ) {
            try await answer(.json("[1581413428]")) { try await $0.dates() }
        }
        let error = try await expectError(.failedToMapResponse, mentioning: "the_name: expected String, found a number")
        {
            try await answer(.json(#"{"the_name":0.5}"#)) { try await $0.name() }
        }
        guard case DecodingError.typeMismatch? = error.details?.underlyingError else { return XCTFail("\(error)") }
    }

    func testFraming() async throws {
        let gzip = try XCTUnwrap(Data(base64Encoded: "H4sIAAAAAAACA8tIzcnJBwCGphA2BQAAAA=="))
        let ok = "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello"
        for reply in [
            ServerReply(headers: ["Content-Encoding": "gzip"], data: gzip),
            .chunked([Data("he".utf8), Data("llo".utf8)]),
            .raw("HTTP/1.1 100 Continue\r\n\r\n" + ok), .raw("HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + ok),
        ] {
            check(try await answer(reply) { try await $0.text() }, "hello")
        }
    }

    func testABodyCutShortIsAnError() async throws {
        for text in ["Content-Length: 9\r\n\r\nhello", "Transfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n"] {
            let reply = ServerReply.raw("HTTP/1.1 200 OK\r\n" + text)
            try await expectError(.noInternetConnection) { try await answer(reply) { try await $0.text() } }
            try await expectError(.noInternetConnection) { try await answer(reply) { try await $0.nothing() } }
        }
        let cutError = ServerReply.raw("HTTP/1.1 500 Oops\r\nContent-Length: 9\r\n\r\nhello")
        try await expectError(.unexpectedResponse, mentioning: "500") {
            try await answer(cutError) { try await $0.text() }
        }
    }

    func testAnErrorNamesAServerThatCannotBeReachedOrTrusted() async throws {
        let stopped = try TestServer(.drop)
        stopped.stop()
        let address = stopped.url.absoluteString.replacingOccurrences(of: "//", with: "//user:secret@") + "/v1"
        let unreachable = RepliesService(baseUrl: try XCTUnwrap(URL(string: address)), transporter: transporter)
        let error = try await expectError(.noInternetConnection) { try await unreachable.text() }
        XCTAssert(error.reason.hasSuffix("; the server is \(stopped.url)"), error.reason)
        XCTAssertNotNil(error.details?.underlyingError)

        let cut = ServerReply.raw("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhello")
        let lost = try await expectError(.noInternetConnection) { try await answer(cut) { try await $0.text() } }
        XCTAssertFalse(lost.reason.contains("the server is"), lost.reason)

        let distrustful = TestTransporter(responses: [.failure(TransportError(.tls, "no trust"))])
        let untrusted = RepliesService(baseUrl: URL(string: "https://api.test/v1")!, transporter: distrustful)
        try await expectError(.untrustedServer, mentioning: "no trust; the server is https://api.test") {
            try await untrusted.text()
        }
    }

    func testProgressFollowsTheReplyOfACallWithoutABody() async throws {
        let (gate, fractions) = (Gate(), Shared<[Double]>([]))
        let reply = ServerReply(steps: [
            .text(ServerReply.head(200, ["Content-Length": "4"]) + "a"), .wait(gate), .text("bcd"),
        ])
        let onProgress: ProgressHandler = { progress in
            fractions.withValue { $0.append(progress.fraction) }
            gate.open()
        }
        check(try await answer(reply) { try await $0.with(onProgress: onProgress).text() }, "abcd")
        XCTAssertEqual(fractions.value, [0.25, 1])
    }

    func testDeepNestingDecodesOrFailsButNeverCrashes() async throws {
        func nested(_ depth: Int) -> ServerReply {
            .json(
                #"{"big":1,"any":"# + String(repeating: "[", count: depth) + String(repeating: "]", count: depth) + "}")
        }
        check(try await answer(nested(100)) { try await $0.numbers() }.any[0]?[0]?.arrayValue?.count, 1)
        try await expectError(.failedToMapResponse) { try await answer(nested(100_000)) { try await $0.numbers() } }
    }

    func testTheLimitOnABufferedReply() async throws {
        let server = try TestServer(.status(200, "12345"))
        let service = RepliesService(baseUrl: server.url, transporter: transporter)
        service.limits.bufferedReply = 5
        check(try await service.text(), "12345")
        service.limits.bufferedReply = 4
        try await expectError(.responseTooLarge) { try await service.text() }
    }
}
