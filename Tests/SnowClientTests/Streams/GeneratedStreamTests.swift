import Foundation
import SnowRuntime
import TestServer
import TestSupport
import XCTest

final class GeneratedStreamTests: LiveTestCase {
    /// Unless `last` ends it, the reply stays open.
    func stream(
        _ text: String, type: String = "text/event-stream; charset=utf-8", last: ServerReply.Step = .text("0\r\n\r\n")
    ) -> ServerReply {
        let head = ServerReply.head(200, ["Content-Type": type, "Transfer-Encoding": "chunked"])
        return ServerReply(steps: [.text(head), .send(ServerReply.chunk(Data(text.utf8))), last])
    }

    func testTheContentTypeChoosesTheFormat() async throws {
        let notes = [LiveNote(text: "a", at: Date(timeIntervalSince1970: 1)), LiveNote(text: "b")]
        let (first, second) = (#"{"text":"a","at":"1970-01-01T00:00:01Z"}"#, #"{"text":"b"}"#)
        let replies = [
            stream("data: \(first)\n\n: alive\n\ndata:\n\ndata: \(second)\n\n"),
            stream("\(first)\n\(second)\n", type: "application/x-ndjson"),
            stream("\(first)\r\n\r\n\(second)", type: "application/json"),
        ]
        for reply in replies {
            let server = try TestServer(reply)
            let events = try await all(LiveService(baseUrl: server.url).notes())
            XCTAssertEqual(events, notes)
            XCTAssertEqual(server.requests[0]["Accept"]?.hasPrefix("text/event-stream"), true)
        }
    }

    func testNamesIdsTextAndRawChunks() async throws {
        let text = "event: add\nid: 7\ndata: {\"text\":\"a\"}\n\n"
        let server = try TestServer(stream(text))
        let service = LiveService(baseUrl: server.url)
        let named = try await all(service.namedNotes(after: "6"))
        let bytes = try await all(service.namedBytes())
        let lines = try await all(service.lines())
        let chunks = try await all(service.chunks())
        XCTAssertEqual(named, [ServerEvent(name: "add", id: "7", data: LiveNote(text: "a"))])
        XCTAssertEqual(bytes.map(\.data), [Data(#"{"text":"a"}"#.utf8)])
        XCTAssertEqual(lines, [#"{"text":"a"}"#])
        XCTAssertEqual(Data(chunks.joined()), Data(text.utf8))
        XCTAssertEqual(server.requests[0]["Last-Event-ID"], "6")
    }

    func testAResumedStreamKeepsItsPlaceUntilTheServerSendsAnID() async throws {
        let server = try TestServer(stream("data: {\"text\":\"a\"}\n\nid: 8\ndata: {\"text\":\"b\"}\n\n"))
        let events = try await all(LiveService(baseUrl: server.url).namedNotes(after: "7"))
        XCTAssertEqual(events.map(\.id), ["7", "8"])
    }

    func testTheTerminatorEndsTheStreamAndTheConnection() async throws {
        let server = try TestServer(stream("data: {\"text\":\"a\"}\n\ndata: [DONE]\n\ndata: late\n\n", last: .hang))
        let response = try await LiveService(baseUrl: server.url).complete(prompt: LiveNote(text: "?"))
        let events = try await all(response.body)
        XCTAssertEqual(events, [LiveNote(text: "a")])
        try await eventually { server.openConnectionCount == 0 }
        XCTAssertEqual(response.code, 200)
    }

    func testAnErrorStatusThrowsBeforeTheFirstEventOrFile() async throws {
        let server = try TestServer(.json(#"{"message":"no"}"#, status: 403))
        let service = LiveService(baseUrl: server.url)
        for error in [
            try await failure { try await service.notes() }, try await failure { try await service.export() },
        ] {
            XCTAssertEqual(error.details?.statusCode, 403)
            XCTAssertEqual(error.payload as? LiveProblem, LiveProblem(message: "no"))
        }
    }

    func testLeavingTheLoopClosesTheConnection() async throws {
        let server = try TestServer(stream("data: a\n\n", last: .hang))
        let service = LiveService(baseUrl: server.url)
        let events = try await service.lines()
        for try await _ in events { break }
        try await eventually { server.openConnectionCount == 0 }
        let again = try await failure { try await all(events) }
        XCTAssertTrue("\(again)".contains("only once"), "\(again)")

        _ = try await service.lines()
        try await eventually { server.openConnectionCount == 0 }
    }

    func testCancellingTheLoopThrowsAndClosesTheConnection() async throws {
        let (server, gate) = (try TestServer(stream("data: a\n\n", last: .hang)), Gate())
        let reader = Task { for try await _ in try await LiveService(baseUrl: server.url).lines() { gate.open() } }
        try await gate.wait()
        reader.cancel()
        do {
            try await reader.value
            XCTFail("the loop ended as if the stream had")
        } catch is CancellationError {}
        try await eventually { server.openConnectionCount == 0 }
    }

    func testAFaultComesAfterTheEventsBeforeIt() async throws {
        let good = "data: {\"text\":\"a\"}\n\n"
        let cases: [(ServerReply, SnowError.ErrorType)] = [
            (stream(good, last: .close), .noInternetConnection),
            (stream(good + "data: {\"text\":1}\n\n", last: .hang), .failedToMapResponse),
            (stream(good + "data: " + String(repeating: "x", count: 200), last: .hang), .responseTooLarge),
        ]
        for (reply, type) in cases {
            let server = try TestServer(reply)
            let service = LiveService(baseUrl: server.url)
            service.limits = Limits(bufferedReply: 1, event: 100)
            var seen: [LiveNote] = []
            let error = try await failure { for try await note in try await service.notes() { seen.append(note) } }
            XCTAssertEqual(seen, [LiveNote(text: "a")])
            XCTAssertEqual(error.type, type)
            XCTAssertTrue("\(error)".contains("notes"), "\(error)")
            try await eventually { server.openConnectionCount == 0 }
        }
    }

    func testADownloadReportsProgressAndIsNotBoundByTheReplyLimit() async throws {
        let content = String(repeating: "0123456789", count: 200_000)
        let headers = ["Content-Type": "text/csv", "Content-Disposition": "attachment; filename=all.csv"]
        let (server, folder, fractions) = (
            try TestServer(.status(200, content, headers: headers)), try ScratchFolder(), Shared<[Double]>([])
        )
        let service = LiveService(baseUrl: server.url)
        service.limits.bufferedReply = 1000
        try await service.with(onProgress: { progress in fractions.withValue { $0.append(progress.fraction) } })
            .export().move(to: URL(fileURLWithPath: folder.path(of: "saved")))
        XCTAssertTrue(try folder.read("saved") == content)
        XCTAssertGreaterThan(fractions.value.count, 2)
        XCTAssertEqual(fractions.value, fractions.value.sorted())
        XCTAssertEqual(fractions.value.last, 1)

        let download = try await service.exportResponse().body
        XCTAssertEqual(
            [download.suggestedFileName, download.contentType, "\(download.size)"], ["all.csv", "text/csv", "2000000"])
        let error = try await failure { try await service.text(path: "export") }
        XCTAssertEqual(error.type, .responseTooLarge)
    }

    /// On a shared HTTP/2 connection, libcurl would take in a whole window of the paused reply, decompressed.
    func testAnUnreadStreamTakesNothingInWhileOtherCallsGoOn() async throws {
        let nginx = try ServerProcess.nginx(tools: tools())
        try Data(count: 150_000_000).write(to: URL(fileURLWithPath: nginx.folder.path(of: "files/notes")))
        let transporter = try transporter(trusting: nginx)
        let chunks = try await LiveService(baseUrl: nginx.url("good", "/gzip"), transporter: transporter).chunks()
        let service = LiveService(baseUrl: nginx.url("good"), transporter: transporter)
        for _ in 0..<30 { _ = try await service.text(path: "facts") }
        let total = try await chunks.reduce(0) { $0 + $1.count }
        XCTAssertEqual(total, 150_000_000)
    }

    func testADownloadCutShortThrows() async throws {
        let server = try TestServer(.raw("HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\nshort"))
        let error = try await failure { try await LiveService(baseUrl: server.url).export() }
        XCTAssertEqual(error.type, .noInternetConnection)
    }

    func testMocksGiveEachResultKind() async throws {
        let mock = LiveServiceMock()
        mock.linesResult = .success(EventStream(["a", "b"]))
        mock.exportResult = .success(try Download(data: Data([1])))
        mock.textSocketResult = .success(Socket(["c"]))
        let texts = try await all(mock.lines()) + all(mock.textSocket(path: "x"))
        let bytes = try await mock.export().data()
        XCTAssertEqual(texts, ["a", "b", "c"])
        XCTAssertEqual(bytes, Data([1]))
    }
}
