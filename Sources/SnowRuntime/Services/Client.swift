import Foundation

/// For generated code: sends the calls of one service.
public final class _Client: Sendable {
    let core: ServiceCore
    public let options: CallOptions
    /// Set in the service that `onAuthRetry` is given.
    let refresh: Refresh?

    init(core: ServiceCore, options: CallOptions = CallOptions(), refresh: Refresh? = nil) {
        self.core = core
        self.options = options
        self.refresh = refresh
    }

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
        let delivery: Delivery = try delivery(of: call)
        if call.unwrapKey != nil || !Reply.isRaw(type) { delivery.request.defaultHeaders["Accept"] = MediaType.json }
        return try await delivery.buffered()
    }

    /// Everything that it takes to send `call`. Streams, downloads and sockets start here too.
    func delivery(of call: _Call) throws -> Delivery {
        try Task.checkCancellation()
        let settings: Settings = core.settings.withLock { $0 }
        let request = try PreparedRequest(call, of: core.spec, base: core.base, options: options, coders: core.coders)
        let delivery = Delivery(request, over: core.transporter, pinning: core.pinning, settings: settings)
        (delivery.coders, delivery.onProgress) = (core.coders, options.onProgress)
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
