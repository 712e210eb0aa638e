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

    func with(_ later: CallOptions) -> _Client {
        _Client(core: core, options: options.overridden(by: later), refresh: refresh)
    }

    /// An endpoint without a result.
    public func send(_ call: _Call) async throws { try await delivery(of: call, as: .raw).result { _ in } }

    /// An endpoint whose result is `Response<Void>`.
    public func sendResponse(_ call: _Call) async throws -> Response<Void> {
        try await delivery(of: call, as: .raw).result { $0.response(()) }
    }

    /// An endpoint whose result is JSON, `String`, `Data` or an optional of them.
    public func value<Value: Decodable & Sendable>(_ call: _Call) async throws -> Value {
        try await valueResponse(call).body
    }

    /// An endpoint whose result is a `Response` of what ``value(_:)`` gives.
    public func valueResponse<Value: Decodable & Sendable>(_ call: _Call) async throws -> Response<Value> {
        let kind: CallKind = call.unwrapKeys.isEmpty && Reply.isRaw(Value.self) ? .raw : .json
        return try await delivery(of: call, as: kind, resultType: Value.self).result {
            $0.response(try $0.value(Value.self, unwrapping: call.unwrapKeys, format: call.resultFormat))
        }
    }

    /// Everything that it takes to send `call`. Streams, downloads and sockets start here too.
    func delivery(of call: _Call, as kind: CallKind, resultType: Any.Type = Void.self) throws -> Delivery {
        try Task.checkCancellation()
        let settings: Settings = core.settings
        var request = try PreparedRequest(
            call, kind: kind, of: core.spec, base: core.base, options: options, coders: core.coders)
        request.secrets.isInsideRefresh = refresh != nil || !Refresh.enclosing.isEmpty
        request.secrets.resultType = resultType
        // A call that sends no token may still carry one, as a refresh call does.
        if settings.verbose { request.secrets.add(core.slot.storage.fetch(for: core.slot.label)) }
        let fixtures: FixtureTransporter? = settings.fixtureNames.map {
            FixtureTransporter(names: $0, bundle: settings.fixtureBundle ?? .main, base: core.base)
        }
        var makeAuthenticator: (@Sendable () -> Authenticator)?
        if fixtures == nil, let need = request.credential {
            makeAuthenticator = { self.authenticator(for: need, settings.onAuthRetry) }
        }
        return Delivery(
            request: request, transporter: fixtures ?? core.transporter, pinning: fixtures == nil ? core.pinning : nil,
            settings: settings, coders: core.coders, onProgress: options.onProgress,
            makeAuthenticator: makeAuthenticator, cookies: core.cookies)
    }

    private func authenticator(for need: Credential, _ onAuthRetry: Settings.AuthRetry?) -> Authenticator {
        let core: ServiceCore = core
        var refresher: TokenSlot.Refresher?
        if let onAuthRetry {
            // The options of the call that happened to start the refresh are not meant for the refresh.
            refresher = { try await onAuthRetry.run(_Client(core: core.owner(of: \.onAuthRetry), refresh: $0)) }
        }
        return Authenticator(slot: core.slot, need: need, within: refresh, refresher: refresher) {
            core.reportAuthFailure($0, tokenReadAt: $1)
        }
    }
}

extension _Client: CustomReflectable {
    /// The options may hold a header with a credential.
    public var customMirror: Mirror { Mirror(self, children: []) }
}
