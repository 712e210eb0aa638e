import Foundation
import SnowRuntime
import SnowTesting
import TestSupport
import XCTest

final class GeneratedSocketTests: LiveTestCase {
    var server: ServerProcess!
    var service: LiveService { LiveService(baseUrl: server.url("plain")) }

    override func setUpWithError() throws { server = try .webSockets(tools: tools()) }

    override func tearDown() { server = nil }

    func testTypedTextAndBinaryMessages() async throws {
        let note = LiveNote(text: "雪", at: Date(timeIntervalSince1970: 1.5))
        let chat = try await service.chat(path: "fragments", protocols: "chat.v1, chat.v2")
        try await chat.send(note)
        for try await echoed in chat {
            XCTAssertEqual(echoed, note)
            await chat.close()
        }
        XCTAssertEqual(chat.subprotocol, "chat.v2")
        XCTAssertEqual(chat.closure, SocketClosure(code: 1000))

        let (text, binary) = (try await service.textSocket(path: "echo"), try await service.binarySocket(path: "moved"))
        try await text.send("no \"quotes\" added")
        try await binary.send(Data([0, 255]))
        try await text.ping()
        let (echoedText, echoedBytes) = (try await text.receive(), try await binary.receive())
        XCTAssertEqual(echoedText, "no \"quotes\" added")
        XCTAssertEqual(echoedBytes, Data([0, 255]))
    }

    func testAnOptionalStringIsRawBothWays() async throws {
        let socket = try await service.optionalSocket()
        for text in ["a", nil] { try await socket.send(text) }
        let echoed = try await [socket.receive(), socket.receive()]
        XCTAssertEqual(echoed, ["a", ""])
    }

    func testAMessageThatDoesNotDecodeLeavesTheSocketOpen() async throws {
        let socket = try await service.mixedSocket()
        for text in [#"{"text":1}"#, #"{"text":"a"}"#] { try await socket.send(text) }
        let error = try await failure { try await socket.receive() }
        let next = try await socket.receive()
        XCTAssertEqual(error.type, .failedToMapResponse)
        XCTAssertEqual(error.data, Data(#"{"text":1}"#.utf8))
        XCTAssertEqual(next, LiveNote(text: "a"))
    }

    func testOnlyAnAbnormalCloseByTheServerThrows() async throws {
        let messages = try await all(service.textSocket(path: "close/1001"))
        XCTAssertEqual(messages, ["last words"])

        let expelled = try await service.textSocket(path: "close/4003")
        let error = try await failure { try await all(expelled) }
        XCTAssertTrue("\(error)".contains("4003"), "\(error)")
        XCTAssertEqual(expelled.closure, SocketClosure(code: 4003, reason: "tschüss"))

        let left = try await service.textSocket(path: "echo")
        await left.close(code: 4004, reason: "bye")
        let rest = try await all(left)
        XCTAssertEqual(rest, [])
        _ = try await server.log(through: "closed /echo 4004 bye")
    }

    func testTheHandshakeRefreshesTheTokenAndSoDoesReconnecting() async throws {
        let service = service
        service.setToken(AccessToken("stale"))
        let refusal = try await failure { try await service.privateSocket() }
        XCTAssertEqual(refusal.details?.statusCode, 401)

        service.onAuthRetry = { _ in AccessToken("fresh") }
        service.setToken(AccessToken("stale"))
        let socket = try await service.privateSocket()
        try await socket.send("drop")
        let broken = try await failure { try await socket.receive() }
        XCTAssertEqual(broken.type, .noInternetConnection)

        service.setToken(AccessToken("stale again"))
        try await socket.reconnect()
        try await socket.send("back")
        let echoed = try await socket.receive()
        XCTAssertEqual(echoed, "back")
    }

    func testARunningLoopCarriesOnAfterReconnecting() async throws {
        let socket = try await service.textSocket(path: "echo")
        let reader = Task { try await socket.receive() }
        try await socket.ping()
        try await socket.reconnect()
        try await socket.send("new")
        let echoed = try await reader.value
        XCTAssertEqual(echoed, "new")
        XCTAssertNil(socket.closure)
        _ = try await server.log(through: "closed /echo 1001")
    }

    func testTheMessageLimitIsTheServices() async throws {
        let service = service
        service.limits.socketMessage = 3
        let socket = try await service.textSocket(path: "echo")
        try await socket.send("four")
        let error = try await failure { try await socket.receive() }
        XCTAssertEqual(error.type, .responseTooLarge)
    }

    func testWssWithPinsThroughAWrapper() async throws {
        func service(_ name: String) throws -> LiveService {
            LiveService(
                baseUrl: URL(string: "wss://127.0.0.1:\(server.url(name).port!)")!, pinningMode: .certificate,
                pins: [.certificate(try server.file("good.der"))],
                transporter: PassingTransporter(wrapped: try transporter(trusting: server)))
        }
        let error = try await failure { try await service("renewed").textSocket(path: "secret") }
        try await service("good").textSocket(path: "echo").ping()
        let log = try await server.log(through: "/echo")
        XCTAssertEqual(error.type, .pinningFailed)
        XCTAssertFalse(log.contains("/secret"))
    }

    func testATransporterWithoutSocketsSaysSo() async throws {
        let service = LiveService(baseUrl: server.url("plain"), transporter: TestTransporter(responses: []))
        let error = try await failure { try await service.textSocket(path: "echo") }
        XCTAssertTrue("\(error)".contains("SocketTransporter"), "\(error)")
    }
}
