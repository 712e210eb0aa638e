import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import TestSupport
import XCTest

final class RecordingTests: LiveTestCase {
    private let folder = try! ScratchFolder()
    private var file: URL { URL(fileURLWithPath: folder.path(of: "new/calls.har")) }
    private let nowhere = URL(string: "https://replay.invalid")!

    /// Runs `calls` against a server, and then twice as it was recorded. Returns what they gave each time, and the file.
    private func recordAndReplay<Value: Equatable>(
        _ handler: @escaping TestServer.Handler, calls: (URL, any Transporter) async throws -> Value
    ) async throws -> (live: Value, replayed: Value, text: String) {
        let server = try TestServer(handler)
        let live = try await calls(server.url, RecordingTransporter(to: file))
        let text = try folder.read("new/calls.har")
        server.stop()
        let replayed = try await calls(server.url, ReplayTransporter(file))
        check(try await calls(nowhere, ReplayTransporter(file)), replayed)
        return (live, replayed, text)
    }

    func testStatusesRedirectsFailuresBytesAndUploads() async throws {
        let count = Shared(0)
        let (live, replayed, text) = try await recordAndReplay { request in
            switch request.path {
            case "/moved": .redirect(302, to: "/counter?from=moved")
            case "/counter":
                .status(200, "call \(count.next())", headers: ["Date": "\(Date())"])
            case "/export": ServerReply(headers: ["Content-Type": "image/png"], data: pngBytes)
            case "/latin":
                ServerReply(headers: ["Content-Type": "text/plain; charset=iso-8859-1"], data: Data([0x63, 0xE9]))
            case "/dropped": .drop
            case "/parts", "/bytes": .status(request.body.range(of: pngBytes) == nil ? 400 : 204)
            default: .json(#"{"message":"gone"}"#, status: 410)
            }
        } calls: { url, transporter -> [String] in
            let (service, verbatim) = (
                LiveService(baseUrl: url, transporter: transporter),
                VerbatimService(baseUrl: url, transporter: transporter)
            )
            var seen: [String] = []
            for path in ["counter", "moved", "counter", "latin", "other", "dropped"] {
                do { seen.append(try await service.text(path: path)) } catch let error as SnowError {
                    seen.append((error.payload as? LiveProblem)?.message ?? "\(error.type)")
                }
            }
            try await verbatim.parts(note: "é", file: Upload(data: pngBytes, fileName: "a.png"))
            try await verbatim.bytes(body: pngBytes)
            return seen + [try await service.export().data().base64EncodedString()]
        }
        XCTAssertEqual(live.prefix(5), ["call 1", "call 2", "call 3", "cé", "gone"])
        XCTAssertEqual(replayed, live)
        XCTAssertFalse(text.contains("\"date\""))
        XCTAssertEqual(try folder.list("new"), ["calls.har"])
    }

    func testEventStreamsThatEndOrAreLeft() async throws {
        let head = ServerReply.head(200, ["Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"])
        let events = ServerReply.chunk(Data("data: {\"text\":\"a\"}\n\ndata: {\"text\":\"b\"}\n\n".utf8))
        let (live, replayed, _) = try await recordAndReplay { request in
            let end: [ServerReply.Step] =
                request.method == "GET"
                ? [.text("0\r\n\r\n")] : [.send(ServerReply.chunk(Data("data: [DONE]\n\n".utf8))), .hang]
            return ServerReply(steps: [.text(head), .send(events)] + end)
        } calls: { url, transporter in
            let service = LiveService(baseUrl: url, transporter: transporter)
            return try await (all(service.notes()) + all(service.complete(prompt: LiveNote(text: "q")).body)).map(
                \.text)
        }
        XCTAssertEqual([live, replayed], [["a", "b", "a", "b"], ["a", "b", "a", "b"]])
    }

    func testConcurrentCallsGiveTheSameFileEachTime() async throws {
        let arrived = Shared(0)
        let gates = [Gate(), Gate()]
        let server = try TestServer { request in
            let count = arrived.next()
            if count % 20 == 0 { gates[(count - 1) / 20].open() }
            return ServerReply.status(200, request.path).after(gates[(count - 1) / 20])
        }
        var texts: [String] = []
        for order in [{ (index: Int) in index }, { 19 - $0 }] as [@Sendable (Int) -> Int] {
            let service = LiveService(baseUrl: server.url, transporter: RecordingTransporter(to: file))
            _ = await together(20) { try await service.text(path: "\(order($0))") }
            texts.append(try folder.read("new/calls.har"))
        }
        XCTAssertEqual(texts[0], texts[1])
        let replay = LiveService(baseUrl: nowhere, transporter: try ReplayTransporter(file))
        check(
            try await together(20) { try await replay.text(path: "\($0)") }.map { try $0.get() },
            (0..<20).map { "/\($0)" })
    }

    func testNoSecretIsRecordedAndTheRepliesStillDecode() async throws {
        let ward = Ward(patients: [
            Patient(name: "latest", socialNumber: "078-05-1120", pin: 918_273, answers: ["first pet"])
        ])
        let (live, replayed, text) = try await recordAndReplay { request in
            guard request.path != "/grants" else { return .json(#"{"bearer":"issued-later"}"#) }
            let cookie = [
                "Set-Cookie": "sid=cookie-value; Expires=Fri, 01 Jan 2100 00:00:00 GMT; Path=/",
                "X-Echo": "bad issued-later",
            ]
            return .json(request.path.hasPrefix("/wards") ? request.text : "{}", headers: cookie)
        } calls: { url, transporter -> Ward in
            let clinic = ClinicService(baseUrl: url, transporter: transporter, cookies: SnowCookieJar())
            clinic.setToken(AccessToken(try await clinic.grant(proof: "plain").bearer, refreshToken: "refresh-value"))
            try await clinic.form(phrase: "test", patient: ward.patients[0], note: "the phrase is test")
            try await clinic.parts(
                phrase: "phrase-value", patient: ward.patients[0],
                scan: Upload(data: Data("scan-value".utf8), fileName: "s"), note: "n")
            try await clinic.raw(body: "raw-value")
            return try await clinic.admit(
                code: "c/7", query: "query-value", filter: SecretFilter(mother: "mother-value"), otp: "otp-value",
                theme: "theme-value", ward: "north", body: ward)
        }
        XCTAssertEqual(live, ward)
        XCTAssertEqual(
            replayed, Ward(patients: [Patient(name: "latest", socialNumber: "REDACTED", pin: 0, answers: ["REDACTED"])])
        )
        for secret in [
            "-value", "issued-later", "078-05", "918273", "first pet", "first%20pet", "is%20test", "is+test", "c%2F7",
            "2100",
        ] {
            XCTAssertFalse(text.contains(secret), "\(secret) is in \(text)")
        }
        XCTAssert(text.contains("ward=north"), text)
    }

    func testOnlyCookiesThatAreCredentialsAreHiddenElsewhere() async throws {
        let body = #"{"id":583231,"echo":"s3cret-1","inner":"{\"password\":\"a\"}","private_key":"b"}"#
        let (_, replayed, _) = try await recordAndReplay { request in
            .json(body, headers: ["Set-Cookie": request.path == "/a" ? "uid=583231" : "sid=s3cret-1"])
        } calls: { url, transporter in
            let service = LiveService(baseUrl: url, transporter: transporter)
            return [try await service.text(path: "a"), try await service.text(path: "b")]
        }
        let masked = #"{"id":583231,"echo":"REDACTED","inner":"{\"password\":\"REDACTED\"}","private_key":"REDACTED"}"#
        XCTAssertEqual(replayed, [masked, masked])
    }

    func testARefreshReplays() async throws {
        let (live, replayed, text) = try await recordAndReplay { request in
            request.path == "/grants"
                ? .json(#"{"bearer":"fresh"}"#) : request.query == "k=fresh" ? .json(#"{"visits":[1]}"#) : .status(401)
        } calls: { url, transporter in
            let clinic = ClinicService(baseUrl: url, transporter: transporter)
            clinic.setToken(AccessToken("REDACTED"))
            clinic.onAuthRetry = { AccessToken(try await $0.grant(proof: "p").bearer) }
            return try await clinic.visitsByURL().items
        }
        XCTAssertEqual([live, replayed], [[1], [1]])
        XCTAssertFalse(text.contains("fresh"))
    }

    func testAMissNamesTheNearestEntry() async throws {
        let recorder = RecordingTransporter(
            to: file, wrapping: TestTransporter(responses: [.success(.init()), .success(.init())]))
        try await VerbatimService(baseUrl: nowhere, transporter: recorder).nothing()
        try await VerbatimService(baseUrl: nowhere, transporter: recorder).json(
            segment: "a", q: "1", note: "", body: ["x": "1", "y": "2"])
        let replay = VerbatimService(baseUrl: nowhere, transporter: try ReplayTransporter(file))
        let misses = [
            ("ab", "1", "2", "no entry for POST /ab; the nearest is entry 2, POST /a, which has another path"),
            ("a", "2", "2", "which has '1' for 'q' in its query, not '2'"),
            ("a", "1", "3", "which has another body, at y"),
        ]
        for (segment, q, y, message) in misses {
            try await expectError(.missingStub, mentioning: message) {
                try await replay.json(segment: segment, q: q, note: "", body: ["x": "1", "y": y])
            }
        }
        try await replay.json(segment: "a", q: "1", note: "other", body: ["y": "2", "x": "1"])
        try await replay.nothing()
        try await expectError(.missingStub, mentioning: "entry 1 has been used") { try await replay.nothing() }
    }

    func testABrowsersFile() async throws {
        func entry(_ path: String, _ response: String) -> String {
            #"{"request": {"method": "GET", "url": "https://a.example/\#(path)", "headers": [{"name": ":path", "value": "/"}]}, "response": \#(response)}"#
        }
        let entries = [
            entry("zipped", #"{"status": 0, "_error": "net::ERR_BLOCKED_BY_CLIENT"}"#),
            entry(
                "zipped",
                #"{"status": 200, "headers": [{"name": "Content-Encoding", "value": "br"}], "content": {"text": "aGk=", "encoding": "base64"}}"#
            ),
            entry(
                "cached", #"{"status": 304, "content": {"text": "é", "mimeType": "text/plain; charset=windows-1252"}}"#),
            entry("lost", #"{"status": 200, "content": {"size": 12}}"#),
            entry("spoilt", #"{"status": 200, "content": {"size": 1, "text": "\udc89"}}"#),
        ]
        try folder.write(
            "\u{FEFF}" + #"{"log": {"entries": [\#(entries.joined(separator: ","))]}}"#, to: "new/calls.har")
        let service = LiveService(baseUrl: nowhere, transporter: try ReplayTransporter(file))
        check([try await service.text(path: "zipped"), try await service.text(path: "cached")], ["hi", "é"])
        for path in ["lost", "spoilt"] {
            try await expectError(.missingStub, mentioning: "was saved without the body") {
                try await service.text(path: path)
            }
        }
    }

    func testAFileThatCannotBeReadOrWritten() async throws {
        try await expectError(.fileFailed, mentioning: "is missing") { try ReplayTransporter(file) }
        let texts = [
            ("<html>", "the body is HTML"),
            (#"{"log": {"entries": [{}]}}"#, "log.entries[0].request: the key is missing"),
            (#"{"log": {"creator": {"name": "Snow", "version": "2"}, "entries": []}}"#, "needs a newer Snow"),
        ]
        for (text, message) in texts {
            try folder.write(text, to: "new/calls.har")
            try await expectError(.fileFailed, mentioning: message) { try ReplayTransporter(file) }
        }
        let recorder = RecordingTransporter(
            to: file.appendingPathComponent("inside.har"), wrapping: TestTransporter(responses: [.success(.init())]))
        try await expectError(.fileFailed, mentioning: "cannot write the recording") {
            try await VerbatimService(baseUrl: nowhere, transporter: recorder).nothing()
        }
    }
}

extension Shared<Int> {
    fileprivate func next() -> Int {
        withValue { count in
            count += 1
            return count
        }
    }
}
