import Foundation
import TestServer
import XCTest

@testable import SnowRuntime

final class TokenStorageTests: XCTestCase {
    private struct Vault: SecretVault {
        let items = Shared<[String: Data]>([:])
        let isLocked = Shared(false)

        func read(_ label: String) -> Data? { isLocked.value ? nil : items.value[label] }

        func write(_ data: Data?, _ label: String) -> Bool {
            if !isLocked.value { items.withValue { $0[label] = data } }
            return !isLocked.value
        }
    }

    func testStoragesKeepTokensByLabel() {
        let token = AccessToken("a", refreshToken: "r", expiresAt: Date(), scheme: "Token")
        for storage in [InMemoryTokenStorage(), VaultStorage(Vault())] as [any AccessTokenStorage] {
            storage.store(token, for: "one")
            XCTAssertEqual(storage.fetch(for: "one"), token)
            XCTAssertNil(storage.fetch(for: "two"))
            XCTAssertTrue(storage.delete(for: "one"))
            XCTAssertFalse(storage.delete(for: "one"))
            XCTAssertNil(storage.fetch(for: "one"))
        }
    }

    func testARefusedWriteHoldsAndIsMadeLater() {
        let vault = Vault()
        let storage = VaultStorage(vault)
        storage.store(AccessToken("old"), for: "gone")
        vault.isLocked.value = true
        storage.store(AccessToken("new"), for: "kept")
        _ = storage.delete(for: "gone")
        XCTAssertEqual(storage.fetch(for: "kept")?.value, "new")
        vault.isLocked.value = false
        XCTAssertNil(storage.fetch(for: "gone"))
        XCTAssertEqual(storage.fetch(for: "kept")?.value, "new")
        XCTAssertEqual(Array(vault.items.value.keys), ["kept"])
    }

    func testTheStoredFormStaysReadable() throws {
        let stored = #"{"expiresAt":1700000000.5,"refreshToken":"r","scheme":"Token","value":"a"}"#
        let token = AccessToken(
            "a", refreshToken: "r", expiresAt: Date(timeIntervalSince1970: 1_700_000_000.5), scheme: "Token")
        XCTAssertEqual(try JSONDecoder().decode(AccessToken.self, from: Data(stored.utf8)), token)
        XCTAssertEqual(String(decoding: try JSONCoders.standard.encode(token), as: UTF8.self), stored)
        XCTAssertEqual(
            try PropertyListDecoder().decode(AccessToken.self, from: PropertyListEncoder().encode(AccessToken("a"))),
            AccessToken("a"))
    }

    func testPrintingATokenShowsNoSecret() {
        let token = AccessToken("s3cret", refreshToken: "s3cret")
        var dumped = ""
        dump(token, to: &dumped)
        XCTAssertFalse("\(token) \(String(reflecting: token)) \(dumped)".contains("s3cret"))
    }
}
