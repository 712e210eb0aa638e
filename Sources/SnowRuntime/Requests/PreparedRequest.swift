import Foundation

/// A request that is ready to send but for its token, with the rules for its reply.
final class PreparedRequest {
    /// The endpoint, for logs and errors.
    let name: String
    let method: HTTPMethod
    var address: URLParts
    /// The names of the path values that logs and errors hide, by those values.
    var secrets: [String: String] = [:]
    var headers = HeaderList()
    /// Headers that Snow adds where no other has their name. They are no secret, so they follow every redirect.
    var defaultHeaders: [String: String] = [:]
    var body: RequestBody?
    var auth: _Auth = .never
    var tokenPlacement = TokenPlacement()
    var timeout: Double?
    /// Whether it is safe to send again after the server has acted on it.
    var isRepeatable = false
    /// Extra attempts; 0 for a request that is not safe to repeat.
    var retries = 0
    var followsRedirects = true
    var emptyStatuses: [Int] = []
    /// Of equally narrow rules the first wins.
    var errors: [any _ErrorRule] = []

    init(name: String, method: HTTPMethod, address: URLParts) {
        self.name = name
        self.method = method
        self.address = address
    }

    var label: String { "\(name) (\(method.rawValue) \(shown(address.path)))" }

    /// `path`, which may be that of a redirect, without the secrets.
    func shown(_ path: String) -> String {
        secrets.sorted { $0.key.count > $1.key.count }.reduce(path) { path, secret in
            path.replacingOccurrences(of: secret.key, with: "<\(secret.value)>")
                .replacingOccurrences(of: Escaping.unescape(secret.key), with: "<\(secret.value)>")
        }
    }
}

extension PreparedRequest {
    /// Throws a `SnowError` that names the endpoint.
    convenience init(_ call: _Call, of spec: _ServiceSpec, base: URLParts?, options: CallOptions, coders: JSONCoders)
        throws
    {
        let name = "\(spec.name).\(call.name)"
        do {
            let route = try Route(call)
            let base: URLParts = try PreparedRequest.base(of: call, default: base)
            self.init(name: name, method: call.method, address: base)
            takeRules(from: call, and: spec, options)
            let staysHome: Bool = try locate(call, route, replacement: options.url)
            try fill(from: call, fixed: call.takesWholeURL ? [] : spec.headers, staysHome, options, coders)
        } catch {
            throw SnowError(unsendable: error).naming(
                "\(name) (\(call.method.rawValue) \(call.route.prefix { $0 != "?" }))")
        }
    }

    private static func base(of call: _Call, default base: URLParts?) throws -> URLParts {
        let whole: String? = call.takesWholeURL ? try call.pathArguments.first?.reduced().scalars.first : nil
        guard let base = (whole ?? call.baseURL).map(URLParts.init) ?? base, base.isWebAddress else {
            let subject: String = call.takesWholeURL ? "the URL" : "the base URL"
            throw SnowError(.invalidRequest, "\(subject) is not an absolute http or https address")
        }
        return base
    }

    private func takeRules(from call: _Call, and spec: _ServiceSpec, _ options: CallOptions) {
        auth = call.auth ?? (call.takesWholeURL ? .never : spec.auth)
        tokenPlacement = spec.tokenPlacement
        timeout = options.timeout ?? call.timeout ?? spec.timeout
        isRepeatable = call.isIdempotent || method.isIdempotent
        retries = isRepeatable ? call.retries ?? spec.retries : 0
        followsRedirects = call.followsRedirects ?? spec.followsRedirects
        emptyStatuses = call.emptyStatuses
        errors = call.errors + spec.errors
    }

    /// Turns the base into the full address, and returns whether that is still on the base's origin.
    private func locate(_ call: _Call, _ route: Route, replacement: URL?) throws -> Bool {
        secrets = route.secrets
        address.appendRoute(route.path)
        var staysHome = true
        if let replacement {
            let target: URLParts = URLParts(replacement).resolved(against: address)
            try target.checkReachable(from: address, else: .invalidRequest, subject: "with(url:)")
            staysHome = target.origin == address.origin
            address = target
        } else {
            address.appendQuery(route.query)
            address.appendQuery(try call.queryArguments.flatMap { try $0.pairs() }.escaped)
        }
        address.appendQuery(try call.queryItems.flatMap { try $0.pairs() }.escaped)
        return staysHome
    }

    /// Sets the body and the headers, from the weakest source to the strongest.
    private func fill(
        from call: _Call, fixed serviceHeaders: [(String, String)], _ staysHome: Bool, _ options: CallOptions,
        _ coders: JSONCoders
    ) throws {
        let encoded: EncodedBody? = try EncodedBody.of(call, coders: coders)
        body = encoded?.bytes
        for (name, value) in serviceHeaders { headers[name] = value }
        if let encoded, !encoded.isTypeAssumed || headers["Content-Type"] == nil {
            headers["Content-Type"] = encoded.contentType
        }
        for (name, value) in call.fixedHeaders { headers[name] = value }

        var given = HeaderList()
        for argument in call.headerArguments {
            let scalars: [String] = try argument.headerValue(coders).scalars
            if !scalars.isEmpty { given[argument.name] = scalars.joined(separator: ",") }
        }
        if !staysHome { (given, headers) = (given.forOtherOrigin, headers.forOtherOrigin) }
        given.merge(options.headers)
        if !staysHome {
            for name in ["Authorization", "Cookie", tokenPlacement.header] { given[name] = nil }
        }
        // A caller who gives the token's header by hand, as a refresh call may, means that value.
        if !staysHome || (tokenPlacement.query == nil && given[tokenPlacement.header] != nil) { auth = .never }
        for (name, value) in given.fields { headers[name] = value }

        for argument in staysHome ? call.cookieArguments : [] {
            for pair in try argument.headerValue(coders).pairs(named: argument.name, style: .repeated) {
                try headers.addCookie(name: pair.name, value: pair.text)
            }
        }
        if call.fieldEncoding == .multipart, let encoded {
            headers["Content-Type"] = Multipart.contentType(encoded.contentType, declared: headers["Content-Type"])
        }
        for (name, value) in headers.fields { try HeaderList.check(name: name, value: value) }
    }
}

extension HeaderList {
    /// Only the headers that describe the bytes. Any other may be a credential.
    var forOtherOrigin: HeaderList {
        var kept = HeaderList()
        for name in ["Content-Type", "Content-Encoding", "Range"] { kept[name] = self[name] }
        return kept
    }
}

extension URLParts {
    /// Throws unless a request may move from `source` to this address.
    func checkReachable(from source: URLParts, else type: SnowError.ErrorType, subject: String) throws {
        guard isWebAddress else { throw SnowError(type, "\(subject) leads to no http or https address") }
        guard isSecure || !source.isSecure else { throw SnowError(type, "\(subject) leads from HTTPS to HTTP") }
    }
}
