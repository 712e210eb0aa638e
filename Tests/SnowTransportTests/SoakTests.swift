#if os(Linux)
import Foundation
import TestServer
import TestSupport
import XCTest

@testable import SnowRuntime

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Ten thousand calls, cancelled at random moments, while nginx is killed and restarted.
final class SoakTests: XCTestCase {
    enum Outcome { case whole, cancelled, failed }

    static let content = noise(400_000)
    var earlierThreads = Set<String>()

    override func setUp() { earlierThreads = curlThreads() }

    func testLeaksNothingAndNeverHangs() async throws {
        let nginx = try ServerProcess.nginx(tools: requireTools())
        try nginx.folder.write(bytes: Array(Self.content), to: "files/content")
        // What is set up once, such as OpenSSL's tables and the caches of each thread, is no leak.
        _ = try await soak(nginx, calls: 2500)
        let before = try await settledUsage()

        let outcomes = try await soak(nginx, calls: 10_000)
        let after = try await settledUsage()
        XCTAssertEqual(outcomes.values.reduce(0, +), 10_000)
        XCTAssertGreaterThan(outcomes[.whole] ?? 0, 1000)
        XCTAssertGreaterThan(outcomes[.cancelled] ?? 0, 1000)
        XCTAssertGreaterThan(outcomes[.failed] ?? 0, 0)
        XCTAssertLessThanOrEqual(after.descriptors, before.descriptors)
        // A hundred bytes lost in each call would show.
        XCTAssertLessThan(after.heapBytes - before.heapBytes, 1_000_000)
    }

    func soak(_ nginx: ServerProcess, calls: Int) async throws -> [Outcome: Int] {
        let transporter = try nginx.transporter()
        let policy = try PinPolicy(pins: [nginx.certificatePin("good")])
        var random = SeededRandom(seed: 10_000)
        var outcomes: [Outcome: Int] = [:]
        try await withThrowingTaskGroup(of: Outcome.self) { group in
            for number in 0..<calls {
                if number >= 32, let outcome = try await group.next() { outcomes[outcome, default: 0] += 1 }
                if number % 1000 == 200 { try nginx.restart() }
                let server = random.pick([
                    "plain", "plain", "plain", "plain", "good", "good", "good", "good", "good", "http1",
                ])
                let path = random.chance(90) ? "/post" : random.pick(["/files/content", "/slow/content"])
                var request = TransportRequest(
                    nginx.url(server, path), policy: server == "good" && random.chance(50) ? policy : nil)
                request.isStreamed = path != "/post" && random.chance(50)
                if path == "/post", random.chance(20) {
                    request.urlRequest.httpMethod = "POST"
                    request.body = RequestBody(data: Self.content.prefix(random.below(30_000)))
                }
                let patience: UInt64? =
                    path == "/slow/content" || random.chance(50) ? UInt64(random.below(1 << random.below(25))) : nil
                group.addTask { [request] in await Self.call(transporter, request, cancellingAfter: patience) }
            }
            for try await outcome in group { outcomes[outcome, default: 0] += 1 }
        }
        let last = try await transporter.send(TransportRequest(nginx.url("good", "/files/content"), policy: policy))
            .data()
        XCTAssertTrue(last == Self.content)
        return outcomes
    }

    static func call(_ transporter: any Transporter, _ request: TransportRequest, cancellingAfter nanoseconds: UInt64?)
        async -> Outcome
    {
        let task = Task { try await transporter.send(request).data() }
        if let nanoseconds {
            try? await Task.sleep(nanoseconds: nanoseconds)
            task.cancel()
        }
        do {
            let data = try await task.value
            XCTAssertTrue(
                request.urlRequest.url?.path == "/post" ? data.count == 85 : data == content, "\(data.count) bytes")
            return .whole
        } catch is CancellationError {
            XCTAssertNotNil(nanoseconds)
            return .cancelled
        } catch {
            // A call that hung would end in a timeout.
            let expected: [TransportError.Kind?] = [.connectionLost, .cannotConnect]
            XCTAssertTrue(expected.contains((error as? TransportError)?.kind), "\(error)")
            return .failed
        }
    }

    /// Waits for the threads of the dropped transporter to close their connections.
    func settledUsage() async throws -> (descriptors: Int, heapBytes: Int) {
        try await eventually { curlThreads().isSubset(of: self.earlierThreads) }
        return (try FileManager.default.contentsOfDirectory(atPath: "/proc/self/fd").count, try heapBytesInUse())
    }

    /// Swift's Glibc module lacks `mallinfo2`. It returns ten words, for which any C struct as large has room.
    func heapBytesInUse() throws -> Int {
        let symbol = try XCTUnwrap(dlsym(nil, "mallinfo2"))
        let (mapped, allocated) = (4, 7)
        return withUnsafeBytes(of: unsafeBitCast(symbol, to: (@convention(c) () -> stat).self)()) {
            $0.bindMemory(to: Int.self)[mapped] + $0.bindMemory(to: Int.self)[allocated]
        }
    }
}
#endif
