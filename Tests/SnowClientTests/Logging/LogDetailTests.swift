import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import TestSupport
import XCTest

final class LogDetailTests: XCTestCase {
    private func entry(
        of server: TestServer, _ detail: SnowLogDetail = .summary, _ call: (VerbatimService) async throws -> Void
    ) async throws -> CallLogEntry {
        let (service, entries) = (VerbatimService(baseUrl: server.url, verbose: true), Shared<[CallLogEntry]>([]))
        service.logDetail = detail
        service.logSink = { entry in entries.withValue { $0.append(entry) } }
        try? await call(service)
        return try XCTUnwrap(entries.value.first)
    }

    func testEachLevel() async throws {
        let server = try TestServer { _ in .status(422, "no\n\u{1B}[2Jway") }
        let head = ["> POST \(server.url)/a?q=1", "> Content-Type: application/json", "> X-Note: n"]
        let expected: [SnowLogDetail: [String]] = [
            .summary: [], .headers: head + ["< content-length: 10"],
            .bodies: head + [#"> {"k":"v"}"#, "< content-length: 10", "< no", "< \u{FFFD}[2Jway"],
        ]
        for (detail, lines) in expected {
            let text = try await entry(of: server, detail) {
                try await $0.json(segment: "a", q: "1", note: "n", body: ["k": "v"])
            }.description
            XCTAssertTrue(text.hasPrefix("Verbatim.json: POST /a -> 422 in "), text)
            XCTAssertEqual(Array(text.components(separatedBy: "\n    ").dropFirst()), lines)
        }
    }

    func testLongAndBinaryBodiesAreCut() async throws {
        let server = try TestServer(ServerReply(data: pngBytes))
        let text = try await entry(of: server, .bodies) {
            try await $0.text(body: String(repeating: "a", count: 20_000))
        }.description
        XCTAssertTrue(
            text.contains("a\n    > (3616 more bytes)\n") && text.hasSuffix("< (10 bytes)"), String(text.suffix(200)))
    }

    func testBodyText() async throws {
        let server = try TestServer(
            ServerReply(500, headers: ["Content-Type": "text/html; charset=latin1"], data: Data([0xE9])), .drop)
        let service = VerbatimService(baseUrl: server.url)
        check(try await expectError(.unexpectedResponse) { try await service.nothing() }.bodyText, "é")
        check(try await expectError(.noInternetConnection) { try await service.nothing() }.bodyText, nil)
        XCTAssertEqual(SnowError.status(400, data: Data("plain".utf8)).bodyText, "plain")
    }

    func testACurlLineSendsTheSameRequest() async throws {
        try XCTSkipIf(shell(["sh", "-c", "command -v curl"]).status != 0, "the curl command is not installed")
        let folder = try ScratchFolder()
        let nasty = #"it's "$(touch hit)" `touch hit` $HOME !! \n %s {a,b} [1] ; & | é"#
        let file = folder.path(of: "a '$(touch hit)'.bin")
        try randomBytes(300).write(to: URL(fileURLWithPath: file))
        let calls: [(VerbatimService) async throws -> Void] = [
            {
                try await $0.json(
                    segment: nasty + "\n", q: nasty + "\r\n", note: nasty, body: [nasty: nasty + "\n\u{1B}"])
            },
            { try await $0.json(segment: "a", q: "", note: "", body: [:]) },
            { try await $0.text(body: "@/etc/hostname") }, { try await $0.text(body: nasty + "\n\nend\n") },
            { try await $0.text(body: "-v\r\n\t" + nasty) }, { try await $0.text(body: "") },
            { try await $0.bytes(body: Data(0...255)) },
            { try await $0.text(body: String(repeating: "%1", count: 100_000)) },
            { try await $0.parts(note: nasty + "\n", file: Upload(file: URL(fileURLWithPath: file))) },
            { try await $0.nothing() }, { try await $0.head() },
        ]
        let server = try TestServer { _ in .status(204) }
        func essence(_ request: RecordedRequest) -> [String] {
            let own = ["user-agent", "accept", "accept-encoding", "expect"]
            let headers = request.headers.filter { !own.contains($0.name.lowercased()) }.map {
                "\($0.name.lowercased()): \($0.value)"
            }
            return [request.method, request.target, request.body.base64EncodedString()] + headers.sorted()
        }
        for call in calls {
            let command = try await entry(of: server, .summary, call).curl
            let (sent, count) = (essence(server.last), server.requests.count)
            try folder.write(command, to: "line")
            for name in ["sh", "bash"] {
                let result = try shell([name, "line"], in: folder.path)
                XCTAssertEqual(result.status, 0, result.transcript)
                XCTAssertEqual(essence(server.last), sent, String(command.prefix(400)))
            }
            XCTAssertEqual(server.requests.count, count + 2)
        }
        XCTAssertFalse(try folder.list().contains("hit"))
    }
}
