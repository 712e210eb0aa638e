import Foundation

/// Keeps tokens by label. Services that are given one storage share a token when they share a label.
///
/// Its methods are called from any thread.
public protocol AccessTokenStorage: Sendable {
    func store(_ token: AccessToken, for label: String)
    func fetch(for label: String) -> AccessToken?
    /// Returns whether there was a token to delete.
    @discardableResult
    func delete(for label: String) -> Bool
}

/// Keeps tokens until the process ends.
public final class InMemoryTokenStorage: AccessTokenStorage {
    private let tokens = Locked<[String: AccessToken]>([:])

    public init() {}

    public func store(_ token: AccessToken, for label: String) { tokens.withLock { $0[label] = token } }

    public func fetch(for label: String) -> AccessToken? { tokens.withLock { $0[label] } }

    @discardableResult
    public func delete(for label: String) -> Bool { tokens.withLock { $0.removeValue(forKey: label) != nil } }
}

/// A place for secret bytes that can refuse, as the Keychain does on a locked device.
protocol SecretVault: Sendable {
    func read(_ label: String) -> Data?
    /// `nil` deletes. Returns whether the vault now holds what was asked.
    func write(_ data: Data?, _ label: String) -> Bool
}

/// Tokens in a vault. A write that the vault refuses holds in memory, and is tried again at each later use.
final class VaultStorage: AccessTokenStorage {
    private let vault: any SecretVault
    private let unwritten = Locked<[String: Data?]>([:])

    init(_ vault: any SecretVault) { self.vault = vault }

    func store(_ token: AccessToken, for label: String) {
        unwritten.withLock { write(try? JSONEncoder().encode(token), label, &$0) }
    }

    func fetch(for label: String) -> AccessToken? {
        let data: Data? = unwritten.withLock { unwritten in
            guard let data = unwritten[label] else { return vault.read(label) }
            write(data, label, &unwritten)
            return data
        }
        return data.flatMap { try? JSONDecoder().decode(AccessToken.self, from: $0) }
    }

    func delete(for label: String) -> Bool {
        let hadToken: Bool = fetch(for: label) != nil
        unwritten.withLock { write(nil, label, &$0) }
        return hadToken
    }

    private func write(_ data: Data?, _ label: String, _ unwritten: inout [String: Data?]) {
        unwritten[label] = vault.write(data, label) ? .none : .some(data)
    }
}
