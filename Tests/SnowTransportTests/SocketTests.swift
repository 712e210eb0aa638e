import Foundation
import TestSupport
import XCTest

@testable import SnowRuntime

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// The WebSockets of the platform's transporter, against Python's `websockets`.
final class SocketTests: XCTestCase {
    nonisolated(unsafe) static var running: ServerProcess?
    var server: ServerProcess { Self.running! }
    var transporter: (any SocketTransporter)!

    override func setUpWithError() throws {
        Self.running = try Self.running ?? .webSockets(tools: requireTools())
        try server.folder.write("", to: "access.log")
        transporter = try server.transporter()
    }

    override func tearDown() { transporter = nil }

    override class func tearDown() { running = nil }

    func open(_ path: String, on name: String = "plain", limit: Int = 16_000_000, policy: PinPolicy? = nil) async throws
        -> any SocketConnection
    {
        let response = try await transporter.openSocket(
            TransportRequest(server.url(name, path), policy: policy), messageLimit: limit)
        return try XCTUnwrap(response.socket)
    }

    func expect(_ socket: any SocketConnection, _ event: SocketEvent, line: UInt = #line) async throws {
        let received = try await socket.receive()
        XCTAssertTrue(received == event, String("\(received)".prefix(200)), line: line)
    }

    func testEchoesTextBinaryFragmentedAndLargeMessages() async throws {
        var messages: [SocketMessage] = [
            .text("é日本語🙂"), .text("\u{FEFF}marked"), .text(String(repeating: "雪x", count: 2_500_000)),
        ]
        messages += [1, 125, 126, 65_535, 65_536, 10_000_000].map { .binary(noise($0)) }
        for name in ["plain", "good"] {
            for path in ["/echo", "/fragments"] {
                let socket = try await open(path, on: name)
                for message in messages + (path == "/echo" ? [.text(""), .binary(Data())] : []) {
                    try await socket.send(message)
                    try await expect(socket, .message(message))
                }
                await socket.close(SocketClosure())
            }
        }
    }

    func testMessagesFromManyTasksStayWhole() async throws {
        let socket = try await open("/echo", on: "good")
        let messages = (0..<40).map { SocketMessage.binary(noise(200_000, seed: $0)) }
        try await withThrowingTaskGroup(of: Void.self) { group in
            for message in messages { group.addTask { try await socket.send(message) } }
            var received = Set<SocketEvent>()
            for _ in messages { received.insert(try await socket.receive()) }
            XCTAssertTrue(received == Set(messages.map(SocketEvent.message)))
            try await group.waitForAll()
        }
    }

    func testTheHandshakeCarriesHeadersAndChoosesASubprotocol() async throws {
        let headers = ["Authorization": "Bearer abc", "Sec-WebSocket-Protocol": "chat.v1, chat.v2"]
        let request = TransportRequest(server.url("plain", "/headers/a%20b?x=%2B"), headers: headers)
        let response = try await transporter.openSocket(request, messageLimit: 10_000)
        XCTAssertEqual(response.head.statusCode, 101)
        XCTAssertEqual(response.head["Sec-WebSocket-Protocol"], "chat.v2")
        guard case .message(.text(let text)) = try await response.socket?.receive() else { return XCTFail("no text") }
        let seen = try JSONDecoder().decode([String: String].self, from: Data(text.utf8))
        XCTAssertEqual(seen["authorization"], "Bearer abc")
        XCTAssertEqual(seen["target"], "/headers/a%20b?x=%2B")
        XCTAssertEqual(seen["host"], "127.0.0.1:\(server.url("plain").port!)")
    }

    func testARefusedHandshakeIsAnOrdinaryReply() async throws {
        for (path, status) in [("/private", 401), ("/moved", 307)] {
            let response = try await transporter.openSocket(TransportRequest(server.url("good", path)), messageLimit: 1)
            XCTAssertEqual(response.head.statusCode, status)
            XCTAssertNil(response.socket)
        }
    }

    func testAnswersPingsWhileNobodyReadsAndSendsItsOwn() async throws {
        let socket = try await open("/ping")
        _ = try await server.log(through: "pong")
        async let first: Void = socket.ping()
        async let second: Void = socket.ping()
        _ = try await (first, second)
        await socket.close(SocketClosure())
        await assertFails(.connectionLost) { try await socket.ping() }
    }

    func testCloseCodesTravelBothWays() async throws {
        let closed = try await open("/close/4001")
        try await expect(closed, .message(.text("last words")))
        try await expect(closed, .closed(SocketClosure(code: 4001, reason: "tschüss")))
        try await expect(closed, .closed(SocketClosure(code: 4001, reason: "tschüss")))
        await assertFails(.connectionLost) { try await closed.send(.text("late")) }

        try await open("/echo/a").close(SocketClosure(code: 4002, reason: String(repeating: "é", count: 100)))
        _ = try await server.log(through: "closed /echo/a 4002 \(String(repeating: "é", count: 61))")
    }

    func testDroppingTheSocketClosesIt() async throws {
        _ = try await open("/echo/dropped")
        _ = try await server.log(through: "closed /echo/dropped 1001")
    }

    func testClosingWakesAReaderAndGetsPastUnreadMessages() async throws {
        let quiet = try await open("/echo")
        let reader = Task { try await quiet.receive() }
        await quiet.close(SocketClosure())
        let event = try await reader.value
        XCTAssertEqual(event, .closed(SocketClosure()))

        let flooded = try await open("/flood/200")
        _ = try await flooded.receive()
        await flooded.close(SocketClosure(code: 4000))
        _ = try await server.log(through: "closed /flood/200 4000")
    }

    func testABrokenConnectionThrows() async throws {
        for name in ["plain", "good"] {
            let socket = try await open("/echo", on: name)
            try await socket.send(.text("drop"))
            await assertFails(.connectionLost) { try await socket.receive() }
        }
    }

    func testCancellingAReadLeavesTheSocketOpen() async throws {
        let socket = try await open("/echo")
        let reader = Task { try await socket.receive() }
        try await socket.ping()
        reader.cancel()
        await assertCancelled(reader)
        try await socket.send(.text("still here"))
        try await expect(socket, .message(.text("still here")))
    }

    func testTheLimitCountsAllFragments() async throws {
        let socket = try await open("/fragments", limit: 1000)
        try await socket.send(.binary(noise(1000)))
        try await expect(socket, .message(.binary(noise(1000))))
        try await socket.send(.binary(noise(1001)))
        let error = await assertFails(.tooLarge) { try await socket.receive() }
        XCTAssertEqual(error?.reason, "the server sent a message longer than the limit of 1000 bytes")
        _ = try await server.log(through: "closed /fragments 1009")
    }

    func testASlowReaderHoldsTheServerBack() async throws {
        let socket = try await open("/flood/1500")
        try await Task.sleep(nanoseconds: 700_000_000)
        XCTAssertFalse(try server.folder.read("access.log").contains("flood sent"))
        for _ in 0..<1500 { try await expect(socket, .message(.binary(Data(count: 65_536)))) }
    }

    func testPinsGuardTheHandshake() async throws {
        let (key, leaf) = (
            try PinPolicy(pins: [server.keyPin("good")]), try PinPolicy(pins: [server.certificatePin("good")])
        )
        for _ in 0..<2 {
            for (name, policy) in [("good", key), ("renewed", key), ("good", leaf)] {
                try await open("/echo", on: name, policy: policy).ping()
            }
            for (name, policy) in [("otherKey", key), ("renewed", leaf), ("plain", key)] {
                await assertFails(.pinning, note: name) { try await open("/secret", on: name, policy: policy) }
            }
            for name in ["expired", "untrusted", "otherName"] {
                await assertFails(.tls, note: name) { try await open("/secret", on: name, policy: key) }
            }
        }
        _ = try await open("/last")
        let log = try await server.log(through: "/last")
        XCTAssertFalse(log.contains("/secret"))
    }
}
