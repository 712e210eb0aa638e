import Foundation

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// How much `verbose` says of each request. Tokens, cookies and `@secret` values are hidden at every level.
public enum SnowLogDetail: Sendable {
    /// The endpoint, method, path, status and time.
    case summary
    /// Also the query, and the headers of the request and the reply.
    case headers
    /// Also the first 16 KB of each body.
    case bodies
}

/// One request as `verbose` reports it. Each redirect, retry and replay has an entry of its own.
public struct CallLogEntry: Sendable, CustomStringConvertible, CustomReflectable {
    /// Such as `Blog.getPost`.
    public let endpoint: String
    public let method: String
    /// Without the query, and without path values that are `@secret` or named like secrets.
    public let path: String
    /// `nil` when no reply came.
    public let statusCode: Int?
    /// Why no reply came, or why the reply was of no use: it was cut short, say, or does not decode.
    public let failure: String?
    /// Seconds until the reply's head arrived.
    public let duration: TimeInterval
    /// What `@lossy` left out. If that comes to light later, as in an event, the request gets a further entry.
    public let decodingIssues: [SnowDecodingIssue]
    /// The request as it was sent, secrets included, for a sink that asks for more.
    public var unredactedRequest: URLRequest { transcript.request.urlRequest }
    let transcript: Transcript
    let detail: SnowLogDetail
    /// Kept only for ``SnowLogDetail/bodies``.
    let replyBody: Data?

    /// A command for a POSIX shell that sends the same request, but with `<hidden>` for each secret.
    public var curl: String { CurlCommand(transcript).text }

    /// Such as `Blog.getPost: GET /posts/7 -> 200 in 12 ms`, or `… -> 200, failed (the cause) in 12 ms`. A line
    /// follows for each decoding issue, and then what `logDetail` asks for.
    public var description: String {
        let outcome: String = [statusCode.map { String($0) }, failure.map { "failed (\($0))" }].compactMap { $0 }
            .joined(separator: ", ")
        let losses: String = decodingIssues.map { "\n    left out \($0.path): \($0.cause)" }.joined()
        let summary = "\(endpoint): \(method) \(path) -> \(outcome) in \(Int((duration * 1000).rounded())) ms"
        guard detail != .summary else { return summary + losses }
        let lines: [String] = transcript.lines(withBodies: detail == .bodies, replyBody: replyBody)
        return summary + losses + lines.map { "\n    " + $0 }.joined()
    }

    public var customMirror: Mirror { Mirror(self, children: []) }

    @Sendable static func writeToStandardError(_ entry: CallLogEntry) {
        try? FileHandle.standardError.write(contentsOf: Data("[Snow] \(entry)\n".utf8))
    }
}
