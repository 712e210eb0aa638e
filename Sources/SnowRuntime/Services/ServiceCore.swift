import Foundation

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
