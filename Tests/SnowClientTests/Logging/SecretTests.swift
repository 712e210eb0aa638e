import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import TestSupport
import XCTest

extension Grant: AccessTokenConvertible {
    func convert() -> AccessToken? { AccessToken(bearer) }
}

/// Every planted secret holds the word `PLANT`.
final class SecretTests: XCTestCase {
    private let entries = Shared<[CallLogEntry]>([])
    private let patient = Patient(
        name: "Visible", socialNumber: "PLANT \"social\"/é", pin: 4711, answers: ["PLANT-answer"])

    private func clinic(_ server: TestServer) -> ClinicService {
        let service = ClinicService(baseUrl: server.url, verbose: true, cookies: SnowCookieJar())
        service.cookies?.store("sid=PLANT-cookie; Path=/", from: server.url)
        service.setToken(AccessToken("PLANT-token+", refreshToken: "PLANT-refresh"))
        service.logDetail = .bodies
        service.logSink = { [entries] entry in entries.withValue { $0.append(entry) } }
        return service
    }

    private func admit(_ service: ClinicService) async throws -> Ward {
        try await service.admit(
            code: "PLANT code", query: "PLANT&query", filter: SecretFilter(mother: "PLANT-mother"), otp: "PLANT-otp",
            theme: "PLANT-theme", ward: "east", body: Ward(patients: [patient]))
    }

    /// All that an app can print of `values` and of the log, without asking for secrets.
    @discardableResult
    private func assertClean(_ values: Any..., line: UInt = #line) -> String {
        var text = entries.value.map(\.curl).joined(separator: "\n")
        for value in values + entries.value {
            text += "\n\(value)\n\(String(reflecting: value))\n"
            dump(value, to: &text)
            if let error = value as? SnowError { text += error.localizedDescription + (error.bodyText ?? "") }
        }
        XCTAssertFalse(text.contains("PLANT") || text.contains("4711}") || text.contains(" 4711"), text, line: line)
        return text
    }

    /// Quotes the whole request, as some servers do in an error.
    private static func quoting(_ request: RecordedRequest) -> String {
        let target = request.target.removingPercentEncoding ?? ""
        let all = [request.target, target, request.text] + request.headers.map(\.value)
        return String(
            decoding: try! JSONEncoder().encode(["patients": [], "quoted": all.map { "bad " + $0 }]),
            as: UTF8.self)
    }

    func testASuccess() async throws {
        let reply =
            #"{"patients":[{"name":"Shown","social_number":"PLANT-reply","answers":["PLANT]\"}"],"pin":4711}],"access_token":"PLANT-t"}"#
        let server = try TestServer(
            .status(307, headers: ["Location": "/next?k=PLANT-token%2B&session_token=PLANT-other#x"]),
            .json(reply, headers: ["Set-Cookie": "new=PLANT-set; Path=/", "X-Api-Key": "PLANT-key"]))
        let service = clinic(server)
        let ward = try await admit(service)
        XCTAssertEqual(ward.patients[0].socialNumber, "PLANT-reply")
        XCTAssertTrue(server.last.text.contains("PLANT-answer"))
        let text = assertClean(ward, patient, [patient], Optional(ward) as Any, service, service.cookies!)
        for shown in [
            #"Patient(name: "Shown", socialNumber: <hidden>"#, "ward=east", #""name":"Visible""#, "sid=<hidden>",
            "new=<hidden>; Path=/", "/wards/<code>",
        ] {
            XCTAssertTrue(text.contains(shown), "\(shown) is not in \(text)")
        }
    }

    func testErrorsThatQuoteTheRequestOrDoNotDecode() async throws {
        let server = try TestServer { request in
            switch request.index {
            case 0: .json(Self.quoting(request), status: 400, headers: ["Set-Cookie": "a=PLANT-set"])
            case 1: .json(#"{"patients":[{"name":"N","social_number":"PLANT-payload"}]}"#, status: 409)
            case 2: .json(#"{"patients":[{"answers":["PLANT-cut"#)
            default: .drop
            }
        }
        for type in [
            SnowError.ErrorType.unexpectedResponse, .unexpectedResponse, .failedToMapResponse, .noInternetConnection,
        ] {
            let error = try await expectError(type) { try await admit(clinic(server)) }
            assertClean(error, error.details as Any, error.details?.headers as Any, error.payload as Any)
        }
    }

    func testAnErrorHidesThemWithoutVerboseToo() async throws {
        let server = try TestServer { .json(Self.quoting($0), status: 400) }
        let service = clinic(server)
        service.verbose = false
        let error = try await expectError(.unexpectedResponse) { try await admit(service) }
        XCTAssertTrue(assertClean(error).contains("ward=east"))
    }

    func testFormsPartsRawBodiesAndLinks() async throws {
        let folder = try ScratchFolder(["scan.txt": "PLANT-file"])
        let server = try TestServer { _ in .status(200) }
        let service = clinic(server)
        try await service.form(phrase: "PLANT phrase", patient: patient, note: "kept")
        for scan in [
            Upload(data: Data("PLANT-data".utf8)), Upload(file: URL(fileURLWithPath: folder.path(of: "scan.txt"))),
        ] {
            try await service.parts(phrase: "PLANT\r\n\r\nphrase", patient: patient, scan: scan, note: "kept")
        }
        try await service.raw(body: "PLANT-raw")
        try await service.signed(link: server.url("/PLANT-path?sig=PLANT-signature"))
        assertClean()
        XCTAssertEqual(entries.value.map { $0.description.contains("kept") }, [true, true, true, false, false])
        XCTAssertFalse(entries.value[2].curl.contains("cat "))
    }

    func testWhatALoginOrARefreshCarries() async throws {
        let server = try TestServer {
            $0.path == "/grants" ? .json(#"{"bearer":"PLANT-\#($0.index)"}"#) : .status($0.index == 1 ? 401 : 200)
        }
        let service = clinic(server)
        _ = try await service.grant(proof: "PLANT-refresh")
        service.onAuthRetry = { AccessToken(try await $0.grant(proof: "PLANT-unknown").bearer) }
        try await service.raw(body: "")
        XCTAssertEqual(entries.value.count, 4)
        assertClean()
    }

    func testWhatLeadsToTheNextPage() async throws {
        let server = try TestServer { request in
            let next = request.index % 2 == 0 ? "/next?sig=PLANT-cursor" : ""
            return .json(
                #"{"visits":[1],"next":"\#(next)","token":{"a":"PLANT-object"}}"#,
                headers: ["Link": "</a?key=PLANT-token%2B>; rel=self"])
        }
        let service = clinic(server).with(headers: ["X-Api-Key": "PLANT-header"])
        for page in [try await service.visitsByURL().next(), try await service.visitsByCursor().next()] {
            assertClean(page!, page!.headers, service)
        }
        XCTAssertEqual(server.requests.map { $0.target.contains("PLANT-cursor") }, [false, true, false, true])
    }

    func testWhatWasWrongWithASecretStaysReadable() async throws {
        let body = #"{"phrase":["It is too short."],"next_page_token":"abc","has_password":true}"#
        let server = try TestServer(.json(body, status: 400))
        let error = try await expectError(.unexpectedResponse) {
            try await clinic(server).form(phrase: "a", patient: patient, note: "")
        }
        XCTAssertEqual(error.bodyText, body)
    }
}
