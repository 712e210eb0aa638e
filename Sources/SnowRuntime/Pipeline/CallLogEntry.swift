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
    /// Why no reply came, or why the reply was of no use: it was cut short, say, or does not decode.
    public let failure: String?
    /// Seconds until the reply's head arrived.
    public let duration: TimeInterval
    /// What `@lossy` left out. If that comes to light later, as in an event, the request gets a further entry.
    public let decodingIssues: [SnowDecodingIssue]
    /// The request as it was sent, secrets included, for a sink that asks for more.
    public let unredactedRequest: URLRequest

    /// Such as `Blog.getPost: GET /posts/7 -> 200 in 12 ms`, or `… -> 200, failed (the cause) in 12 ms`. A line
    /// follows for each decoding issue.
    public var description: String {
        let outcome: String = [statusCode.map { String($0) }, failure.map { "failed (\($0))" }].compactMap { $0 }
            .joined(separator: ", ")
        let losses: String = decodingIssues.map { "\n    left out \($0.path): \($0.cause)" }.joined()
        return "\(endpoint): \(method) \(path) -> \(outcome) in \(Int((duration * 1000).rounded())) ms\(losses)"
    }

    public var customMirror: Mirror { Mirror(self, children: []) }

    @Sendable static func writeToStandardError(_ entry: CallLogEntry) {
        try? FileHandle.standardError.write(contentsOf: Data("[Snow] \(entry)\n".utf8))
    }
}

/// The entry of one request, until it is known whether the request failed.
struct PendingLogEntry: Sendable {
    private let sink: @Sendable (CallLogEntry) -> Void
    private let endpoint: String
    private let path: String
    private let sent: TransportRequest
    private let start: DispatchTime = .now()
    private var answer: (status: Int, duration: TimeInterval)?
    /// `nil` once the entry has been written.
    private let waitingIssues = Locked<[SnowDecodingIssue]?>([])

    /// `nil` unless `verbose` is set.
    init?(_ hop: Hop, of request: PreparedRequest, settings: Settings) {
        guard settings.verbose else { return nil }
        (sink, endpoint, path, sent) = (settings.logSink, request.name, request.shown(hop.address.path), hop.request)
    }

    mutating func note(_ head: ResponseHead) { answer = (head.statusCode, start.secondsAgo) }

    func note(_ issues: [SnowDecodingIssue]) {
        let waits: Bool = waitingIssues.withLock { $0?.append(contentsOf: issues) != nil }
        if !waits { write(failure: nil, issues) }
    }

    func write(failure error: (any Error)? = nil) { write(failure: error, waitingIssues.withLock { $0.take() } ?? []) }

    private func write(failure error: (any Error)?, _ issues: [SnowDecodingIssue]) {
        let failure: String? = error.map { $0 is CancellationError ? "cancelled" : SnowError(classifying: $0).reason }
        sink(
            CallLogEntry(
                endpoint: endpoint, method: sent.method, path: path, statusCode: answer?.status, failure: failure,
                duration: answer?.duration ?? start.secondsAgo, decodingIssues: issues,
                unredactedRequest: sent.urlRequest))
    }
}
