import Foundation
import SnowRuntime

/// A transporter that answers from a queue, first in, first out, and records what it was sent.
///
/// Everything above the transporter runs as in production: tokens, interceptors, redirects, retries and decoding.
public final class TestTransporter: Transporter, @unchecked Sendable {
    /// One queued reply.
    public struct Reply: Sendable {
        public var code: Int
        public var data: Data
        public var headers: [String: String]

        public init(code: Int = 200, data: Data = Data(), headers: [String: String] = [:]) {
            self.code = code
            self.data = data
            self.headers = headers
        }
    }

    private let lock = NSLock()
    private var queue: ArraySlice<Result<Reply, any Error>>
    private var sent: [TransportRequest] = []

    /// A failure is thrown as a transporter's would be; `URLError(.timedOut)` reaches the caller as `.timedOut`.
    public init(responses: [Result<Reply, any Error>] = []) { queue = responses[...] }

    /// What was sent, in order.
    public var requests: [TransportRequest] { locked { sent } }

    /// The responses that no request has taken yet.
    public var responses: [Result<Reply, any Error>] { locked { Array(queue) } }

    /// Adds a response to the end of the queue.
    public func enqueue(_ response: Result<Reply, any Error>) { locked { queue.append(response) } }

    public func send(_ request: TransportRequest) async throws -> TransportResponse {
        let (next, number): (Result<Reply, any Error>?, Int) = locked {
            sent.append(request)
            return (queue.popFirst(), sent.count)
        }
        guard let reply = try next?.get() else {
            throw SnowError(type: .missingStub, reason: "TestTransporter has no response left for request \(number)")
        }
        return TransportResponse(statusCode: reply.code, headers: reply.headers, data: reply.data)
    }

    private func locked<Value>(_ work: () -> Value) -> Value {
        lock.lock()
        defer { lock.unlock() }
        return work()
    }
}
