/// For generated code: the attributes of a service.
public final class _ServiceSpec: Sendable {
    let name: String
    let url: String?
    let tokenLabel: String
    let tokenPlacement: TokenPlacement
    let headers: [(String, String)]
    let errors: [any _ErrorRule]
    let auth: _Auth
    let timeout: Double?
    let retries: Int
    let followsRedirects: Bool

    public init(
        _ name: String, url: String? = nil, tokenLabel: String = "SnowdropToken", tokenScheme: String? = nil,
        tokenHeader: String? = nil, tokenQuery: String? = nil, headers: [(String, String)] = [],
        errors: [any _ErrorRule] = [], auth: _Auth = .never, timeout: Double? = nil, retries: Int = 0,
        followsRedirects: Bool = true
    ) {
        self.name = name
        self.url = url
        self.tokenLabel = tokenLabel
        tokenPlacement = TokenPlacement(
            header: tokenHeader ?? "Authorization", scheme: tokenScheme ?? (tokenHeader == nil ? "Bearer" : nil),
            query: tokenQuery)
        self.headers = headers
        self.errors = errors
        self.auth = auth
        self.timeout = timeout
        self.retries = retries
        self.followsRedirects = followsRedirects
    }
}
