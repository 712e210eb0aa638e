import Foundation

#if canImport(Security)
import Security

/// Keeps tokens in the Keychain, readable after the first unlock and on this device only.
///
/// Storages with the same `service` and `accessGroup` count as one, and so share one refresh.
public struct KeychainTokenStorage: AccessTokenStorage, Hashable {
    private static let storages = Locked<[Keychain: VaultStorage]>([:])
    private let keychain: Keychain

    /// Each token is a generic password of `service`, with its label as the account.
    public init(service: String = "SnowRuntime", accessGroup: String? = nil) {
        keychain = Keychain(service: service, accessGroup: accessGroup)
    }

    public func store(_ token: AccessToken, for label: String) { storage.store(token, for: label) }

    public func fetch(for label: String) -> AccessToken? { storage.fetch(for: label) }

    @discardableResult
    public func delete(for label: String) -> Bool { storage.delete(for: label) }

    private var storage: VaultStorage {
        KeychainTokenStorage.storages.withLock { (storages: inout [Keychain: VaultStorage]) in
            let storage: VaultStorage = storages[keychain] ?? VaultStorage(keychain)
            storages[keychain] = storage
            return storage
        }
    }
}

private struct Keychain: SecretVault, Hashable {
    let service: String
    let accessGroup: String?

    func read(_ label: String) -> Data? {
        var query: [String: Any] = item(label)
        query[kSecReturnData as String] = true
        query[kSecMatchLimit as String] = kSecMatchLimitOne
        var found: CFTypeRef?
        return SecItemCopyMatching(query as CFDictionary, &found) == errSecSuccess ? found as? Data : nil
    }

    func write(_ data: Data?, _ label: String) -> Bool {
        guard let data else {
            let status: OSStatus = SecItemDelete(item(label) as CFDictionary)
            return status == errSecSuccess || status == errSecItemNotFound
        }
        let content: [String: Any] = [
            kSecValueData as String: data,
            kSecAttrAccessible as String: kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly,
        ]
        let status: OSStatus = SecItemUpdate(item(label) as CFDictionary, content as CFDictionary)
        guard status == errSecItemNotFound else { return status == errSecSuccess }
        let whole: [String: Any] = item(label).merging(content) { _, new in new }
        return SecItemAdd(whole as CFDictionary, nil) == errSecSuccess
    }

    private func item(_ label: String) -> [String: Any] {
        var item: [String: Any] = [
            kSecClass as String: kSecClassGenericPassword,
            kSecAttrService as String: service,
            kSecAttrAccount as String: label,
        ]
        if let accessGroup { item[kSecAttrAccessGroup as String] = accessGroup }
        return item
    }
}
#endif
