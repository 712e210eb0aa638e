import Foundation

/// For generated code: the attributes of a service.
public struct _ServiceSpec: Sendable {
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

/// What a service shares with every copy that `with(…)` makes of it.
final class ServiceCore: Sendable {
    let spec: _ServiceSpec
    let base: URLParts?
    let transporter: any Transporter
    let pinning: Pinning?
    let coders: JSONCoders
    let slot: TokenSlot
    let settings = Locked(Settings())
    let stubs = Locked<[String: any Sendable]>([:])
    private let lastAuthFailure = Locked(0)

    init(
        spec: _ServiceSpec, baseUrl: URL?, transporter: (any Transporter)? = nil, pinning: Pinning? = nil,
        coders: JSONCoders = .standard, tokenStorage: (any AccessTokenStorage)?, tokenLabel: String?
    ) {
        self.spec = spec
        base = (baseUrl?.absoluteString ?? spec.url).map(URLParts.init)
        self.transporter = transporter ?? defaultTransporter
        self.pinning = pinning
        self.coders = coders
        slot = TokenSlot(storage: tokenStorage ?? InMemoryTokenStorage(), label: tokenLabel ?? spec.tokenLabel)
    }

    /// Tells `onAuthFailure`, once for all the calls that were under way together.
    func reportAuthFailure(_ error: SnowError, tokenReadAt moment: Int) {
        let now: Int = slot.now()
        let isNews: Bool = lastAuthFailure.withLock { last in
            guard moment > last else { return false }
            last = now
            return true
        }
        if isNews { settings.withLock { $0.onAuthFailure }?(error) }
    }
}

/// For generated code: sends the calls of one service.
public struct _Client: Sendable {
    let core: ServiceCore
    public internal(set) var options = CallOptions()
    /// Set in the service that `onAuthRetry` is given.
    var refresh: Refresh?

    /// An endpoint without a result.
    public func send(_ call: _Call) async throws { _ = try await delivery(of: call).buffered() }

    /// An endpoint whose result is `Response<Void>`.
    public func sendResponse(_ call: _Call) async throws -> Response<Void> {
        try await delivery(of: call).buffered().response(())
    }

    /// An endpoint whose result is JSON, `String`, `Data` or an optional of them.
    public func value<Value: Decodable & Sendable>(_ call: _Call) async throws -> Value {
        try await reply(to: call, holding: Value.self).value(Value.self, unwrapping: call.unwrapKey)
    }

    /// An endpoint whose result is a `Response` of what ``value(_:)`` gives.
    public func valueResponse<Value: Decodable & Sendable>(_ call: _Call) async throws -> Response<Value> {
        let reply: Reply = try await reply(to: call, holding: Value.self)
        return reply.response(try reply.value(Value.self, unwrapping: call.unwrapKey))
    }

    private func reply(to call: _Call, holding type: Any.Type) async throws -> Reply {
        var delivery: Delivery = try delivery(of: call)
        if call.unwrapKey != nil || !Reply.isRaw(type) { delivery.request.defaultHeaders["Accept"] = MediaType.json }
        return try await delivery.buffered()
    }

    /// Everything that it takes to send `call`. Streams, downloads and sockets start here too.
    func delivery(of call: _Call) throws -> Delivery {
        try Task.checkCancellation()
        let settings: Settings = core.settings.withLock { $0 }
        let request = try PreparedRequest(call, of: core.spec, base: core.base, options: options, coders: core.coders)
        var delivery = Delivery(
            request: request, transporter: core.transporter, pinning: core.pinning, settings: settings,
            coders: core.coders, onProgress: options.onProgress)
        if let names = settings.fixtureNames {
            delivery.transporter = FixtureTransporter(
                names: names, bundle: settings.fixtureBundle ?? .main, base: core.base)
            delivery.pinning = nil
        } else if request.auth != .never {
            delivery.authenticator = authenticator(isRequired: request.auth == .required, settings.onAuthRetry)
        }
        return delivery
    }

    private func authenticator(isRequired: Bool, _ onAuthRetry: Settings.AuthRetry?) -> Authenticator {
        let core: ServiceCore = core
        var refresher: TokenSlot.Refresher?
        if let onAuthRetry {
            // The options of the call that happened to start the refresh are not meant for the refresh.
            refresher = { refresh in try await onAuthRetry.run(_Client(core: core, refresh: refresh)) }
        }
        return Authenticator(slot: core.slot, isRequired: isRequired, within: refresh, refresher: refresher) {
            core.reportAuthFailure($0, tokenReadAt: $1)
        }
    }
}
