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
        return try await delivery(of: call, as: kind).result {
            $0.response(try $0.value(Value.self, unwrapping: call.unwrapKeys, format: call.resultFormat))
        }
    }

    /// Everything that it takes to send `call`. Streams, downloads and sockets start here too.
    func delivery(of call: _Call, as kind: CallKind) throws -> Delivery {
        try Task.checkCancellation()
        let settings: Settings = core.settings.withLock { $0 }
        let request = try PreparedRequest(
            call, kind: kind, of: core.spec, base: core.base, options: options, coders: core.coders)
        let fixtures: FixtureTransporter? = settings.fixtureNames.map {
            FixtureTransporter(names: $0, bundle: settings.fixtureBundle ?? .main, base: core.base)
        }
        var makeAuthenticator: (@Sendable () -> Authenticator)?
        if fixtures == nil, request.auth != .never {
            makeAuthenticator = { self.authenticator(isRequired: request.auth == .required, settings.onAuthRetry) }
        }
        return Delivery(
            request: request, transporter: fixtures ?? core.transporter, pinning: fixtures == nil ? core.pinning : nil,
            settings: settings, coders: core.coders, onProgress: options.onProgress,
            makeAuthenticator: makeAuthenticator)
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
