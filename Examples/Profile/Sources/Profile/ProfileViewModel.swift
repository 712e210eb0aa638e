import Foundation
import SnowRuntime

/// The state of a profile screen. It knows only the protocol, so a test can hand it a mock.
final class ProfileViewModel {
    private(set) var user: User?
    /// What to tell the user about the last action, if it failed.
    private(set) var alert: String?

    private let accounts: any Accounts

    init(accounts: any Accounts) { self.accounts = accounts }

    func logIn(name: String, password: String) async {
        await update {
            accounts.setToken(try await accounts.logIn(name: name, password: password).token)
            return try await accounts.me()
        }
    }

    func changeAvatar(to image: Upload, onProgress: ProgressHandler? = nil) async {
        await update { try await accounts.with(onProgress: onProgress).uploadAvatar(image: image) }
    }

    func logOut() {
        accounts.signOut()
        user = nil
    }

    private func update(_ action: () async throws -> User) async {
        alert = nil
        do {
            user = try await action()
        } catch let error as SnowError where error.type == .authenticationFailed {
            logOut()
            alert = "Please log in again."
        } catch let error as SnowError {
            alert = (error.payload as? Problem)?.message ?? "Something went wrong."
        } catch {
            // The task was cancelled, so nobody is waiting for a message.
        }
    }
}
