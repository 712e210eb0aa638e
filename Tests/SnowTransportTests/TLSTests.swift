import Foundation
import TestSupport
import XCTest

@testable import SnowRuntime

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// TLS, HTTP/2 and pins, against nginx.
final class TLSTests: XCTestCase {
    struct Facts: Decodable {
        let version: String
        let connection: Int
        let session: String
    }

    nonisolated(unsafe) static var running: ServerProcess?
    var nginx: ServerProcess { Self.running! }
    var transporter: (any Transporter)!

    override func setUpWithError() throws {
        Self.running = try Self.running ?? .nginx(tools: requireTools())
        try nginx.folder.write("", to: "access.log")
        transporter = try nginx.transporter()
    }

    override func tearDown() { transporter = nil }

    override class func tearDown() { running = nil }

    @discardableResult
    func facts(_ server: String, _ path: String = "/facts", policy: PinPolicy? = nil) async throws -> Facts {
        let response = try await transporter.send(TransportRequest(nginx.url(server, path), policy: policy))
        return try JSONDecoder().decode(Facts.self, from: await response.data())
    }

    /// nginx has one process, so whatever it got before this last request is in its log by then.
    func assertNothingSecretArrived(line: UInt = #line) async throws {
        try await facts("plain", "/facts?last")
        let log = try await nginx.log(through: "/facts?last")
        XCTAssertEqual(log.filter { $0.contains("secret") }, [], line: line)
    }

    func testSpeaksHTTP2AndReusesTheConnection() async throws {
        for (server, version) in [("good", "HTTP/2.0"), ("http1", "HTTP/1.1"), ("plain", "HTTP/1.1")] {
            let (first, second) = (try await facts(server), try await facts(server))
            XCTAssertEqual(first.version, version)
            XCTAssertEqual(first.connection, second.connection, server)
        }
    }

    func testConcurrentCallsShareOneHTTP2Connection() async throws {
        let (transporter, url) = (transporter!, nginx.url("good", "/facts"))
        let connections = try await withThrowingTaskGroup(of: Data.self) { group in
            for _ in 0..<32 { group.addTask { try await transporter.send(TransportRequest(url)).data() } }
            return try await group.reduce(into: Set<Int>()) {
                $0.insert(try JSONDecoder().decode(Facts.self, from: $1).connection)
            }
        }
        XCTAssertEqual(connections.count, 1)
    }

    func testIdempotentRequestsSurviveAnHTTP2ServerRetiringItsConnections() async throws {
        let (transporter, nginx) = (transporter!, nginx)
        let paths = (0..<100).map { "/store/\($0)" }
        try await withThrowingTaskGroup(of: Void.self) { group in
            for lane in 0..<20 {
                group.addTask {
                    for path in paths[lane * 5..<lane * 5 + 5] {
                        let body = RequestBody(data: Data(path.utf8))
                        let response = try await transporter.send(
                            TransportRequest(nginx.url("impatient", path), method: "PUT", body: body))
                        XCTAssertEqual(response.head.statusCode, 201)
                    }
                }
            }
            try await group.waitForAll()
        }
        for number in 0..<100 { XCTAssertEqual(try nginx.folder.read("files/\(number)"), "/store/\(number)") }
    }

    func testLargeBodiesBothWays() async throws {
        let bytes = noise(8_000_000)
        for server in ["good", "http1", "plain"] {
            let put = TransportRequest(
                nginx.url(server, "/store/\(server)"), method: "PUT", body: RequestBody(data: bytes))
            let stored = try await transporter.send(put)
            XCTAssertEqual(stored.head.statusCode, 201)
            let back = try await transporter.send(TransportRequest(nginx.url(server, "/files/\(server)"))).data()
            XCTAssertTrue(back == bytes, server)
        }
    }

    func testAnUnreadReplyDoesNotHoldUpOthersToTheSameHost() async throws {
        let bytes = noise(50_000_000)
        try bytes.write(to: URL(fileURLWithPath: nginx.folder.path(of: "files/big")))
        let stalled = try await transporter.send(TransportRequest(nginx.url("good", "/files/big")))
        for _ in 0..<50 {
            let response = try await transporter.send(TransportRequest(nginx.url("good", "/facts"), timeout: 20))
            _ = try await response.data()
        }
        let whole = try await stalled.data()
        XCTAssertTrue(whole == bytes)
    }

    func testTheLimitCountsDecompressedBytes() async throws {
        try Data(count: 30_000_000).write(to: URL(fileURLWithPath: nginx.folder.path(of: "files/zeros")))
        for server in ["good", "plain"] {
            let request = TransportRequest(nginx.url(server, "/gzip/zeros"))
            let response = try await transporter.send(request)
            XCTAssertEqual(response.head["Content-Encoding"], "gzip")
            await assertFails(.tooLarge) { try await response.body.collect(upTo: 29_999_999) }
            let whole = try await transporter.send(request).body.collect(upTo: 30_000_000)
            XCTAssertTrue(whole == Data(count: 30_000_000))
        }
    }

    func testTheTestAuthorityIsTrustedOnlyWhenNamed() async throws {
        transporter = platformTransporter()
        await assertFails(.tls) { try await facts("good", "/facts?secret") }
        transporter = platformTransporter(trusting: [Data("no certificate".utf8)])
        await assertFails(.tls) { try await facts("good", "/facts?secret") }
        transporter = platformTransporter(trusting: [try nginx.file("stranger.pem") + nginx.file("ca.pem")])
        try await facts("good")
        try await facts("untrusted")
        try await assertNothingSecretArrived()
    }

    func testPins() async throws {
        let (key, otherKey) = (try nginx.keyPin("good"), try nginx.keyPin("otherKey"))
        let (leaf, otherLeaf) = (try nginx.certificatePin("good"), try nginx.certificatePin("otherKey"))
        let cases: [(PinningMode, [Pin], accepted: Set<String>)] = [
            (.ssl, [key], ["good", "renewed"]),
            (.ssl, [leaf], ["good", "renewed"]),
            (.ssl, [otherKey, key], ["good", "renewed", "otherKey"]),
            (.ssl, [.certificate(try nginx.file("ca.pem"))], []),
            (.certificate, [leaf], ["good"]),
            (.certificate, [.certificate(try nginx.file("renewed.pem"))], ["renewed"]),
            (.certificate, [otherLeaf, leaf], ["good", "otherKey"]),
            ([.ssl, .certificate], [key, leaf], ["good"]),
            ([], [otherKey, leaf], ["good", "otherKey"]),
        ]
        for (index, (mode, pins, accepted)) in cases.enumerated() {
            let policy = try PinPolicy(mode: mode, pins: pins)
            // The second round meets the connections and sessions that the first has left.
            for server in ["good", "renewed", "otherKey", "good", "renewed", "otherKey"] {
                if accepted.contains(server) {
                    try await facts(server, policy: policy)
                } else {
                    await assertFails(.pinning, note: "\(index) \(server)") {
                        try await facts(server, "/facts?secret", policy: policy)
                    }
                }
            }
        }
        try await assertNothingSecretArrived()
    }

    func testAMatchingPinDoesNotReplaceTheTrustCheck() async throws {
        for server in ["expired", "untrusted", "otherName"] {
            let policies = [
                nil, try PinPolicy(pins: [nginx.keyPin(server)]), try PinPolicy(pins: [nginx.certificatePin(server)]),
            ]
            for policy in policies + policies {
                await assertFails(.tls, note: server) { try await facts(server, "/facts?secret", policy: policy) }
            }
        }
        try await assertNothingSecretArrived()
    }

    func testAWarmConnectionOrSessionOfAnotherPolicyIsNoWayIn() async throws {
        let right = try PinPolicy(pins: [nginx.keyPin("good")])
        let wrong = [
            try PinPolicy(pins: [nginx.keyPin("otherKey")]), try PinPolicy(pins: [nginx.certificatePin("renewed")]),
        ]
        for server in ["good", "http1", "tls12"] {
            for path in ["/facts", "/close"] {
                try await facts(server, path)
                try await facts(server, path, policy: right)
                for policy in wrong {
                    await assertFails(.pinning) { try await facts(server, "/facts?secret", policy: policy) }
                }
            }
        }
        try await assertNothingSecretArrived()
    }

    func testNoRequestRidesOnAnHTTP2ConnectionThatWasRefused() async throws {
        let policy = try PinPolicy(pins: [nginx.certificatePin("good")])
        let (transporter, request) = (
            transporter!, TransportRequest(nginx.url("renewed", "/facts?secret"), policy: policy)
        )
        await withTaskGroup(of: Void.self) { group in
            for _ in 0..<40 { group.addTask { await assertFails(.pinning) { try await transporter.send(request) } } }
        }
        try await assertNothingSecretArrived()
    }

    func testTheRightPinPassesOnReusedConnectionsAndResumedSessions() async throws {
        for pin in [try nginx.keyPin("good"), try nginx.certificatePin("good")] {
            let policy = try PinPolicy(pins: [pin])
            for server in ["good", "http1", "tls12"] {
                let first = try await facts(server, policy: policy)
                let reused = try await facts(server, policy: policy)
                XCTAssertEqual(first.connection, reused.connection, server)
            }
            try await facts("http1", "/close", policy: policy)
            let resumed = try await facts("http1", policy: policy)
            XCTAssertEqual(resumed.session, "r")
        }
    }

    func testAPinnedRequestIsNeverSentInTheClear() async throws {
        let policy = try PinPolicy(pins: [nginx.keyPin("good")])
        await assertFails(.pinning) { try await facts("plain", "/facts?secret", policy: policy) }
        try await assertNothingSecretArrived()
    }

    #if os(Linux)
    func testURLSessionRefusesPinsThatItCannotEnforce() async throws {
        let request = TransportRequest(
            nginx.url("good", "/facts?secret"), policy: try PinPolicy(pins: [nginx.keyPin("good")]))
        await assertFails(.pinning) { try await URLSession.shared.send(request) }
        await assertFails(.pinning) { try await URLSession.shared.openSocket(request, messageLimit: 1) }
        try await assertNothingSecretArrived()
    }
    #endif
}
