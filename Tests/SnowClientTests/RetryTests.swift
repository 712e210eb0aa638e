import Foundation
import SnowRuntime
import TestServer
import TestSupport
import XCTest

final class RetryTests: XCTestCase {
    /// Heeds neither cancellation nor the request's timeout.
    private struct Deaf: Transporter {
        let release = Gate()
        var sendsHead = false

        func send(_ request: TransportRequest) async throws -> TransportResponse {
            let stall: @Sendable () async throws -> Data? = {
                try await Task { try await release.wait() }.value
                return nil
            }
            if !sendsHead { _ = try await stall() }
            return TransportResponse(head: ResponseHead(statusCode: 200), body: ResponseBody(next: stall))
        }
    }

    private func flaky(_ server: TestServer, firstDelay: Double = 0.001) -> FlakyService {
        let service = FlakyService(baseUrl: server.url)
        service.retryPolicy = RetryPolicy(firstDelay: firstDelay, maximumDelay: 1000)
        return service
    }

    func testWhatIsRetried() async throws {
        let cutShort = ServerReply.raw("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhello")
        for fault in [408, 429, 502, 503, 504].map({ ServerReply.status($0) }) + [.drop, cutShort] {
            let server = try TestServer(fault, fault, .status(200, "ok"))
            check(try await flaky(server).read(), "ok")
            XCTAssertEqual(server.requests.count, 3)
        }
        for status in [400, 401, 404, 500, 501] {
            let server = try TestServer(.status(status))
            try await expectError(.unexpectedResponse) { try await flaky(server).read() }
            XCTAssertEqual(server.requests.count, 1)
        }
    }

    func testTheLastFailureIsThrown() async throws {
        let server = try TestServer(.drop, .status(502), .status(503, "last"))
        let error = try await expectError(.unexpectedResponse) { try await flaky(server).read() }
        XCTAssertEqual(error.data, Data("last".utf8))
        try await expectError(.unexpectedResponse) { try await flaky(server).readOnce() }
        XCTAssertEqual(server.requests.count, 4)
    }

    func testARefusedConnectionIsRetried() async throws {
        let ((descriptor, port), attempts) = (try listenOnLoopback(refusing: true), Shared(0))
        defer { close(descriptor) }
        let service = FlakyService(baseUrl: URL(string: "http://127.0.0.1:\(port)")!, verbose: true)
        service.retryPolicy.firstDelay = 0
        service.logSink = { _ in attempts.withValue { $0 += 1 } }
        let error = try await failure(SnowError.self) { try await service.with(timeout: 5).read() }
        // Darwin ignores a connection to such a port, where Linux refuses it.
        XCTAssertTrue([.noInternetConnection, .timedOut].contains(error.type), error.description)
        XCTAssertEqual(attempts.value, 3)
    }

    func testAPostIsNeverSentTwiceUnlessIdempotent() async throws {
        // The first reply leaves a warm connection, which is where HTTP libraries resend by themselves.
        let server = try TestServer(.status(204), .drop, .status(503), .drop, .status(204))
        let service = flaky(server)
        try await service.write(text: "warm")
        try await expectError(.noInternetConnection) { try await service.write(text: "dropped") }
        try await expectError(.unexpectedResponse) { try await service.write(text: "busy") }
        try await service.writeSafely(text: "safe")
        XCTAssertEqual(server.requests.map(\.text), ["warm", "dropped", "busy", "safe", "safe"])
    }

    func testRetryAfterIsHonouredWithinTheCap() async throws {
        let patient = try TestServer(.status(429, headers: ["Retry-After": "900"]), .status(200))
        let (service, replies) = (flaky(patient), Shared(0))
        service.verbose = true
        service.logSink = { _ in replies.withValue { $0 += 1 } }
        let call = Task { try await service.read() }
        try await eventually { replies.value == 1 }
        try await Task.sleep(nanoseconds: 100_000_000)
        try await expectCancellation(of: call)
        XCTAssertEqual(patient.requests.count, 1)

        let beyond = try TestServer(
            .status(503, headers: ["Retry-After": "0"]), .status(429, headers: ["Retry-After": "1001"]))
        try await expectError(.unexpectedResponse, mentioning: "429") { try await flaky(beyond).read() }
        XCTAssertEqual(beyond.requests.count, 2)
    }

    func testSilenceTimesOut() async throws {
        for reply in [
            ServerReply.hang, ServerReply(steps: [.text(ServerReply.head(200, ["Content-Length": "9"])), .hang]),
        ] {
            let server = try TestServer(reply)
            try await expectError(.timedOut) { try await flaky(server).hasty() }
            try await expectError(.timedOut) { try await flaky(server).with(timeout: 0.1).readOnce() }
        }
        let server = try TestServer(ServerReply(steps: [.pause(0.4)] + ServerReply.status(200, "late").steps))
        check(try await flaky(server).with(timeout: .infinity).hasty(), "late")
        for timeout in [0, -1, Double.nan] {
            try await expectError(.invalidRequest) { try await flaky(server).with(timeout: timeout).read() }
        }
    }

    func testTimeoutAndCancellationHoldOverAnyTransporter() async throws {
        for transporter in [Deaf(), Deaf(sendsHead: true)] {
            defer { transporter.release.open() }
            let service = FlakyService(baseUrl: URL(string: "https://api.test")!, transporter: transporter)
            try await expectError(.timedOut) { try await service.with(timeout: 0.05).readOnce() }
            let call = Task { try await service.read() }
            try await Task.sleep(nanoseconds: 20_000_000)
            try await expectCancellation(of: call)
        }
    }

    func testCancellation() async throws {
        let unused = try TestServer(.status(200))
        let service = flaky(unused)
        let before = Task {
            withUnsafeCurrentTask { $0?.cancel() }
            return try await service.read()
        }
        try await expectCancellation(of: before)
        XCTAssertEqual(unused.connectionCount, 0)

        let halfway = ServerReply(steps: [.text(ServerReply.head(200, ["Content-Length": "9"]) + "half"), .hang])
        for reply in [ServerReply.hang, halfway, .drop] {
            let server = try TestServer(reply)
            let service = flaky(server, firstDelay: 900)
            let during = Task { try await service.read() }
            try await server.waitForRequests(1)
            try await Task.sleep(nanoseconds: 20_000_000)
            try await expectCancellation(of: during)
            try await eventually { server.openConnectionCount == 0 }
            XCTAssertEqual(server.requests.count, 1)
        }
    }
}
