import Foundation
import SnowRuntime

extension Session: AccessTokenConvertible {
    nonisolated var token: AccessToken {
        AccessToken(accessToken, refreshToken: refreshToken, expiresAt: Date(timeIntervalSinceNow: expiresIn))
    }

    nonisolated func convert() -> AccessToken? { token }
}

extension AccountsService {
    /// A service that renews its token by itself. An app on an Apple platform would add
    /// `tokenStorage: KeychainTokenStorage()`.
    static func refreshing(over transporter: any Transporter) -> AccountsService {
        let service = AccountsService(transporter: transporter)
        service.onAuthRetry = { service in
            guard let refreshToken = service.tokenStorage.fetch(for: service.tokenLabel)?.refreshToken else {
                return nil
            }
            return try await service.refresh(refreshToken: refreshToken)
        }
        return service
    }
}
