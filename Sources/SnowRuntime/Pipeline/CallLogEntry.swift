import Foundation

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// One request as `verbose` reports it. Each redirect, retry and replay has an entry of its own.
public struct CallLogEntry: Sendable, CustomStringConvertible, CustomReflectable {
    /// Such as `Blog.getPost`.
    public let endpoint: String
    public let method: String
    /// Without the query, and without path values that are named like secrets.
    public let path: String
    /// `nil` when no reply came.
    public let statusCode: Int?
    /// Why no reply came.
    public let failure: String?
    /// Seconds until the reply's head arrived.
    public let duration: TimeInterval
    /// The request as it was sent, secrets included, for a sink that asks for more.
    public let unredactedRequest: URLRequest

    /// Such as `Blog.getPost: GET /posts/7 -> 200 in 12 ms`.
    public var description: String {
        let outcome: String = statusCode.map { String($0) } ?? "failed (\(failure ?? ""))"
        return "\(endpoint): \(method) \(path) -> \(outcome) in \(Int((duration * 1000).rounded())) ms"
    }

    public var customMirror: Mirror { Mirror(self, children: []) }

    @Sendable static func writeToStandardError(_ entry: CallLogEntry) {
        try? FileHandle.standardError.write(contentsOf: Data("[Snow] \(entry)\n".utf8))
    }
}
