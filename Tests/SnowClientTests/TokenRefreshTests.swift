import Foundation
import SnowRuntime
import TestServer
import TestSupport
import XCTest

final class TokenRefreshTests: XCTestCase {
    private struct Refused: Error {}

    /// A storage that is a value, as one over `UserDefaults` would be.
    private struct ValueStorage: AccessTokenStorage {
        let inner = InMemoryTokenStorage()

        func store(_ token: AccessToken, for label: String) { inner.store(token, for: label) }
        func fetch(for label: String) -> AccessToken? { inner.fetch(for: label) }
        func delete(for label: String) -> Bool { inner.delete(for: label) }
    }

    private func account(_ server: TestServer, storage: (any AccessTokenStorage)? = nil) -> AccountService {
        let service = AccountService(baseUrl: server.url, tokenStorage: storage)
        service.setToken(AccessToken("old"))
        service.onAuthRetry = { try await $0.refresh() }
        return service
    }

    /// Makes the refresh signal `started`, and then wait for `proceed` whether it is cancelled or not.
    private func holdRefresh(of service: AccountService) -> (started: Gate, proceed: Gate, ended: Gate) {
        let (started, proceed, ended) = (Gate(), Gate(), Gate())
        service.onAuthRetry = { _ in
            started.open()
            try await Task { try await proceed.wait() }.value
            ended.open()
            return AccessToken("new")
        }
        return (started, proceed, ended)
    }

    func testAThousandCallsAcrossAnExpiryRefreshOnce() async throws {
        for expiresAt in [nil, sampleDate] {
            let server = try tokenServer()
            let service = account(server)
            service.setToken(AccessToken("old", expiresAt: expiresAt))
            let answers = try await together(1000) { try await service.me(id: $0) }.map { try $0.get() }
            XCTAssertEqual(answers, (0..<1000).map { "\($0)" })
            XCTAssertEqual(server.refreshCount, 1)
            XCTAssertEqual(server.authorizations.filter { $0 == "Bearer new" }.count, 1000)
        }
    }

    func testServicesThatShareAStorageShareARefresh() async throws {
        for storage in [InMemoryTokenStorage(), ValueStorage()] as [any AccessTokenStorage] {
            let gate = Gate()
            let server = try tokenServer(rejectingAfter: gate)
            let (account, billing) = (
                account(server, storage: storage), BillingService(baseUrl: server.url, tokenStorage: storage)
            )
            billing.onAuthRetry = { _ in try await account.refresh() }
            async let outcomes = together(100) { try await $0 % 2 == 0 ? account.me(id: $0) : billing.invoice(id: $0) }
            try await server.waitForRequests(100)
            gate.open()
            check(try await outcomes.map { try $0.get() }, (0..<100).map { "\($0)" })
            XCTAssertEqual(server.refreshCount, 1)
            XCTAssertEqual(server.requests.count, 201)
        }
    }

    func testSeparateStoragesDoNotShareARefresh() async throws {
        let server = try tokenServer()
        let (first, second) = (account(server, storage: ValueStorage()), account(server, storage: ValueStorage()))
        second.setToken(AccessToken("another"))
        let held = holdRefresh(of: first)
        async let waiting = first.me(id: 1)
        try await held.started.wait()
        check(try await second.me(id: 2), "2")
        held.proceed.open()
        check(try await waiting, "1")
    }

    func testARejectionOfAReplacedTokenIsOnlyReplayed() async throws {
        let gate = Gate()
        let server = try tokenServer(rejectingAfter: gate)
        let service = account(server)
        async let answer = service.me(id: 5)
        try await server.waitForRequests(1)
        service.setToken(AccessToken("new"))
        gate.open()
        check(try await answer, "5")
        XCTAssertEqual(server.authorizations, ["Bearer old", "Bearer new"])
    }

    func testAFailedRefreshFailsEveryWaiterOnce() async throws {
        let (early, late) = (Gate(), Gate())
        let server = try TestServer { .status(401).after($0.path == "/me/0" ? late : early) }
        let (service, refreshes, failures) = (account(server), Shared(0), Shared(0))
        service.onAuthRetry = { _ in
            refreshes.withValue { $0 += 1 }
            throw Refused()
        }
        service.onAuthFailure = { _ in
            failures.withValue { $0 += 1 }
            late.open()
        }
        async let outcomes = together(50) { try await service.me(id: $0) }
        try await server.waitForRequests(50)
        early.open()
        for outcome in await outcomes {
            let error = try await expectError(.authenticationFailed) { try outcome.get() }
            XCTAssertTrue(error.details?.underlyingError is Refused)
            XCTAssertEqual(error.details?.statusCode, 401)
        }
        XCTAssertEqual([refreshes.value, failures.value, server.requests.count], [1, 1, 50])

        try await expectError(.authenticationFailed) { try await service.me() }
        XCTAssertEqual([refreshes.value, failures.value], [2, 2], "a later call tries again")
    }

    func testARefreshThatIsItselfRejectedNeitherLoopsNorDeadlocks() async throws {
        let server = try TestServer(.status(401))
        let storage = InMemoryTokenStorage()
        let (service, other) = (account(server, storage: storage), account(server, storage: storage))
        let refreshers: [@Sendable (AccountService) async throws -> (any AccessTokenConvertible)?] = [
            { try await $0.refreshWithToken() }, { _ in try await other.refreshWithToken() },
            { service in try await Task.detached { try await service.refreshWithToken() }.value },
        ]
        for (index, refresher) in refreshers.enumerated() {
            service.onAuthRetry = refresher
            try await expectError(.authenticationFailed, mentioning: "Account.refreshWithToken") {
                try await service.me()
            }
            XCTAssertEqual(server.refreshCount, index + 1)
        }
    }

    func testACancelledWaiterLeavesTheOthers() async throws {
        let server = try tokenServer()
        let service = account(server)
        let held = holdRefresh(of: service)
        let starter = Task { try await service.me(id: 1) }
        try await held.started.wait()
        async let other = service.me(id: 2)
        try await server.waitForRequests(2)
        try await expectCancellation(of: starter)
        held.proceed.open()
        check(try await other, "2")
        XCTAssertEqual(server.requests.map(\.path), ["/me/1", "/me/2", "/me/2"])
    }

    func testSigningOutOrInOverrulesARefresh() async throws {
        for replacement in [nil, AccessToken("new", refreshToken: "from the login")] {
            let server = try tokenServer()
            let service = account(server)
            service.onAuthFailure = { XCTFail("\($0)") }
            let held = holdRefresh(of: service)
            let call = Task { try await service.me() }
            try await held.started.wait()
            if let replacement { service.setToken(replacement) } else { service.signOut() }
            check((try? await call.value) != nil, replacement != nil)
            held.proceed.open()
            try await held.ended.wait()
            try await Task.sleep(nanoseconds: 50_000_000)
            XCTAssertEqual(service.tokenStorage.fetch(for: "Shared"), replacement)
        }
    }

    func testARejectionAfterSigningOutStartsNoRefresh() async throws {
        let gate = Gate()
        let server = try tokenServer(rejectingAfter: gate)
        let service = account(server)
        let call = Task { try await service.me() }
        try await server.waitForRequests(1)
        service.signOut()
        gate.open()
        try await expectError(.unexpectedResponse) { try await call.value }
        XCTAssertEqual(server.requests.count, 1)
    }

    func testACallNeverGoesOutAsTheNextUser() async throws {
        let gate = Gate()
        let busy = try TestServer(ServerReply.status(503).after(gate), .status(200))
        let retrying = account(busy)
        retrying.retryPolicy.firstDelay = 0
        let retried = Task { try await retrying.patient() }
        try await busy.waitForRequests(1)
        retrying.signOut()
        retrying.setToken(AccessToken("another user"))
        gate.open()
        try await expectError(.authenticationFailed, mentioning: "signed out") { try await retried.value }
        XCTAssertEqual(busy.authorizations, ["Bearer old"])

        let refusing = try tokenServer()
        let replaying = account(refusing)
        replaying.onAuthRetry = { service in
            service.signOut()
            service.setToken(AccessToken("another user"))
            return AccessToken("new")
        }
        try await expectError(.unexpectedResponse) { try await replaying.order(text: "x") }
        XCTAssertEqual(refusing.authorizations, ["Bearer old"])
    }

    func testARefreshMaySetTheTokenOrSignOutItself() async throws {
        let server = try tokenServer()
        let service = account(server)
        service.onAuthRetry = { service in
            service.setToken(AccessToken("refresh token"))
            return try await service.refreshWithToken()
        }
        try await service.me()
        XCTAssertEqual(server.authorizations, ["Bearer old", "Bearer refresh token", "Bearer new"])

        service.setToken(AccessToken("old"))
        service.onAuthRetry = { service in
            service.signOut()
            throw Refused()
        }
        try await expectError(.authenticationFailed, mentioning: "Refused") { try await service.me() }
        XCTAssertNil(service.tokenStorage.fetch(for: "Shared"))
    }
}
