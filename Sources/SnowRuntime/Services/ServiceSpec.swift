/// For generated code: the attributes of a service. Nothing changes it once the service holds it.
public final class _ServiceSpec: @unchecked Sendable {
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
    private(set) var usesSession = false
    private(set) var deadline: Double?
    private(set) var csrf: CSRFRule?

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

    /// With `auth` at `.optional`, it stands for `@auth(session)`.
    public func usingSession() -> _ServiceSpec {
        usesSession = true
        return self
    }

    public func with(deadline: Double) -> _ServiceSpec {
        self.deadline = deadline
        return self
    }

    public func with(csrfCookie: String, header: String) -> _ServiceSpec {
        csrf = CSRFRule(cookie: csrfCookie, header: header)
        return self
    }
}
