import Foundation

/// What can be changed after a service is made. A call works with a copy from the moment it starts.
struct Settings: Sendable {
    struct AuthRetry: Sendable {
        /// The closure as the user gave it, for reading it back.
        let original: any Sendable
        let run: @Sendable (_Client) async throws -> AccessToken?
    }

    var beforeSending = Interceptors<RequestHandler>()
    var onResponse = Interceptors<ResponseHandler>()
    var onAuthRetry: AuthRetry?
    var onAuthFailure: (@Sendable (SnowError) -> Void)?
    var onDecodingIssue: (@Sendable (SnowDecodingIssue) -> Void)?
    var accessTokenErrorCodes: [Int] = [401]
    var fixtureNames: [String: String]?
    var fixtureBundle: Bundle?
    var limits = Limits()
    var retryPolicy = RetryPolicy()
    var verbose = false
    var logDetail = SnowLogDetail.summary
    var logSink: @Sendable (CallLogEntry) -> Void = CallLogEntry.writeToStandardError
}

/// What `with(…)` changes for the calls made through its result.
public struct CallOptions: Sendable {
    /// Replaces the whole address, path and query included.
    public var url: URL?
    /// Seconds of silence.
    public var timeout: TimeInterval?
    /// Seconds for the whole call, with its retries.
    public var deadline: TimeInterval?
    public var headers: [String: String]
    /// Follows the request's body, or the reply's when the request has none.
    public var onProgress: ProgressHandler?

    public init(
        url: URL? = nil, timeout: TimeInterval? = nil, headers: [String: String] = [:],
        onProgress: ProgressHandler? = nil
    ) {
        self.url = url
        self.timeout = timeout
        self.headers = headers
        self.onProgress = onProgress
    }

    func overridden(by later: CallOptions) -> CallOptions {
        let replaced = Set<String>(later.headers.keys.map { $0.lowercased() })
        let kept: [String: String] = headers.filter { !replaced.contains($0.key.lowercased()) }
        var merged = CallOptions(
            url: later.url ?? url, timeout: later.timeout ?? timeout, headers: kept.merging(later.headers) { $1 },
            onProgress: later.onProgress ?? onProgress)
        merged.deadline = later.deadline ?? deadline
        return merged
    }
}
