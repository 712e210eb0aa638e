import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import TestSupport
import XCTest

final class DeadlineTests: XCTestCase {
    private let neverEnding = ServerReply(steps: [.text(ServerReply.head(200, ["Content-Length": "9"]) + "a"), .hang])

    func testItBoundsRetriesAndTheirPauses() async throws {
        let server = try TestServer { _ in .status(503, headers: ["Retry-After": "20"]) }
        try await expectError(
            .timedOut,
            mentioning: "Hurried.inherited (GET /a): the call was not done within its deadline of 0.05 seconds"
        ) {
            try await HurriedService(baseUrl: server.url).inherited()
        }
    }

    func testItBoundsABodyAndEndsTheTransfer() async throws {
        let server = try TestServer { [neverEnding] _ in neverEnding }
        let (service, failures) = (HurriedService(baseUrl: server.url, verbose: true), Shared<[String?]>([]))
        service.logSink = { entry in failures.withValue { $0.append(entry.failure) } }
        try await expectError(.timedOut) { try await service.with(deadline: 0.2).patient() }
        try await eventually { failures.value == ["the call was not done within its deadline of 0.2 seconds"] }
        try await expectError(.timedOut) { try await service.with(deadline: 0.2).file() }
        try await eventually { server.openConnectionCount == 0 }
    }

    func testItBoundsWorkThatIgnoresCancellation() async throws {
        let gate = Gate()
        defer { gate.open() }
        let service = HurriedService(baseUrl: URL(string: "https://example.com")!, transporter: TestTransporter())
        service.addBeforeSendingBlock { request in
            try await Task { try await gate.wait() }.value
            return request
        }
        try await expectError(.timedOut) { try await service.inherited() }
    }

    func testAStreamIsBoundedOnlyUntilItOpens() async throws {
        let gate = Gate()
        let server = try TestServer(
            ServerReply(steps: [
                .text(ServerReply.head(200, ["Content-Type": "text/event-stream"]) + ":\n"), .wait(gate),
                .text("data: late\n\n"), .close,
            ]))
        let events = try await HurriedService(baseUrl: server.url).events()
        try await Task.sleep(nanoseconds: 1_100_000_000)
        gate.open()
        check(try await events.reduce(into: []) { $0.append($1) }, ["late"])
    }

    func testTheNearestWinsAndCancellationStaysCancellation() async throws {
        let server = try TestServer(.status(200, "ok"), .hang)
        let service = HurriedService(baseUrl: server.url)
        check(try await service.with(deadline: .infinity).with(timeout: 60).inherited(), "ok")
        try await expectError(.timedOut) { try await service.with(deadline: 0).patient() }
        try await expectError(.invalidRequest) { try await service.with(deadline: .nan).patient() }
        let call = Task { try await service.patient() }
        try await server.waitForRequests(2)
        try await expectCancellation(of: call)
        XCTAssertEqual(server.requests.count, 2)
    }
}
