import Foundation
import SnowRuntime
import TestServer
import XCTest

/// Accepts the token "new", which `/refresh` gives, and then answers with the last segment of the path.
func tokenServer(rejectingAfter gate: Gate? = nil) throws -> TestServer {
    try TestServer { request in
        if request.path == "/refresh" { return .json(#"{"token":"new"}"#) }
        if request["Authorization"] == "Bearer new" {
            return .status(200, request.path.components(separatedBy: "/").last!)
        }
        let rejection = ServerReply.json(#"{"message":"no"}"#, status: 401, headers: ["WWW-Authenticate": "Basic"])
        return gate.map(rejection.after) ?? rejection
    }
}

extension TestServer {
    var refreshCount: Int { requests.filter { $0.path == "/refresh" }.count }
    var authorizations: [String?] { requests.map { $0["Authorization"] } }
}

class TokenTests: WireTestCase {
    func testPlacements() async throws {
        let server = try TestServer(.status(204))
        let (account, scheme) = (
            AccountService(baseUrl: server.url, transporter: transporter),
            SchemeAuthService(baseUrl: server.url, transporter: transporter)
        )
        let (header, query) = (
            HeaderAuthService(baseUrl: server.url, transporter: transporter),
            QueryAuthService(baseUrl: server.url, transporter: transporter)
        )
        for service in [account, scheme, header, query] as [any SnowService] { service.setToken(AccessToken("a+b")) }
        try await account.me()
        try await scheme.me()
        try await header.me()
        XCTAssertEqual(server.last["X-API-Key"], "a+b")
        try await query.me(page: 2)
        XCTAssertEqual(server.last.target, "/me?page=2&key=a%2Bb")
        for token in [
            AccessToken("t", scheme: "DPoP"), AccessToken("t", scheme: ""), .basic(user: "é", password: "p:w"),
        ] {
            account.setToken(token)
            try await account.me()
        }
        XCTAssertEqual(server.authorizations, ["Bearer a+b", "Token a+b", nil, nil, "DPoP t", "t", "Basic w6k6cDp3"])
    }

    func testATokenThatIsACookieJoinsTheOthers() async throws {
        let server = try TestServer(.status(204))
        let service = CookieAuthService(baseUrl: server.url, transporter: transporter)
        service.setToken(AccessToken("sid=1"))
        try await service.me(theme: "dark")
        XCTAssertEqual(server.last["Cookie"], "lang=en; theme=dark; sid=1")
    }

    func testTheThreeFormsOfAuth() async throws {
        let server = try TestServer(.json(#"{"token":"t"}"#))
        let service = AccountService(baseUrl: server.url, transporter: transporter)
        try await expectError(.authenticationFailed, mentioning: "needs a token") { try await service.me() }
        XCTAssertEqual(server.connectionCount, 0)
        service.onAuthRetry = { _ in AccessToken("asked") }
        try await service.feed()
        try await service.me()
        try await service.feed()
        try await service.refresh()
        try await service.with(headers: ["authorization": "By hand"]).me()
        XCTAssertEqual(server.authorizations, [nil, "Bearer asked", "Bearer asked", nil, "By hand"])
    }

    func testAWholeURLInheritsNothing() async throws {
        let server = try TestServer(.status(204))
        let service = AccountService(baseUrl: server.url("/v1"), transporter: transporter)
        service.setToken(AccessToken("t"))
        try await service.presigned(url: server.url("/bucket/a%2Fb?sig=a%2Bb+c"), text: "x")
        XCTAssertEqual(server.last.target, "/bucket/a%2Fb?sig=a%2Bb+c")
        XCTAssertEqual([server.last["Authorization"], server.last["X-Spec"]], [nil, nil])
    }

    func testLabelsAndStorage() {
        let (url, storage) = (URL(string: "https://api.test")!, InMemoryTokenStorage())
        let account = AccountService(baseUrl: url, tokenStorage: storage)
        let second = AccountService(baseUrl: url, tokenStorage: storage, tokenLabel: "Second")
        account.setToken(AccessToken("abc", refreshToken: "r", expiresAt: sampleDate))
        XCTAssertEqual(
            [BlogService.tokenLabel, UploadsService.tokenLabel, second.tokenLabel], ["Blog", "SnowdropToken", "Second"])
        XCTAssertEqual(account.tokenStorage.fetch(for: AccountService.tokenLabel)?.refreshToken, "r")
        XCTAssertNil(storage.fetch(for: "Second"))
        XCTAssertNil(AccountService(baseUrl: url).tokenStorage.fetch(for: "Shared"))
        (BillingService(baseUrl: url, tokenStorage: storage) as any Billing).signOut()
        XCTAssertNil(storage.fetch(for: "Shared"))
    }

    func testAnExpiredTokenIsRefreshedBeforeSending() async throws {
        let server = try tokenServer()
        let service = AccountService(baseUrl: server.url, transporter: transporter)
        service.setToken(AccessToken("new", expiresAt: sampleDate))
        try await service.me()
        service.onAuthRetry = { service in try await service.refresh() }
        service.setToken(AccessToken("new", expiresAt: .distantFuture))
        try await service.me()
        service.setToken(AccessToken("old", expiresAt: sampleDate))
        try await service.with(headers: ["X-Trace": "1"]).me()
        XCTAssertEqual(server.authorizations, ["Bearer new", "Bearer new", nil, "Bearer new"])
        XCTAssertEqual(server.requests.map { $0["X-Trace"] }, [nil, nil, nil, "1"])
    }

    func testConfigurableStatusCodes() async throws {
        let server = try TestServer(.status(419), .status(419), .status(200, "ok"))
        let service = AccountService(baseUrl: server.url, transporter: transporter)
        service.setToken(AccessToken("old"))
        service.onAuthRetry = { _ in AccessToken("new") }
        try await expectError(.unexpectedResponse) { try await service.order(text: "x") }
        service.accessTokenErrorCodes = [401, 419]
        check(try await service.order(text: "x"), "ok")
        XCTAssertEqual(server.authorizations, ["Bearer old", "Bearer old", "Bearer new"])
    }

    func testAPostThatWasCarriedOutIsNotReplayed() async throws {
        for (status, expected) in [(303, ["POST", "GET"]), (307, ["POST", "POST", "POST", "POST"])] {
            let server = try TestServer { $0.path == "/orders" ? .redirect(status, to: "/orders/1") : .status(401) }
            let service = AccountService(baseUrl: server.url, transporter: transporter)
            service.setToken(AccessToken("old"))
            service.onAuthRetry = { _ in AccessToken("new") }
            try await expectError(.unexpectedResponse) { try await service.order(text: "x") }
            XCTAssertEqual(server.requests.map(\.method), expected)
        }
    }

    func testARejectionThatNoRefreshCuresEndsTheCall() async throws {
        let server = try tokenServer()
        let (service, failures) = (AccountService(baseUrl: server.url, transporter: transporter), Shared<[Int?]>([]))
        service.onAuthFailure = { error in failures.withValue { $0.append(error.details?.statusCode) } }
        try await expectError(.unexpectedResponse) { try await service.feed() }
        XCTAssertEqual(failures.value, [])

        service.setToken(AccessToken("old"))
        let error = try await expectError(.unexpectedResponse) { try await service.me() }
        XCTAssertEqual(error.payload as? Problem, Problem(message: "no"))
        service.onAuthRetry = { _ in AccessToken("no better") }
        try await expectError(.unexpectedResponse) { try await service.patient() }
        XCTAssertEqual(server.authorizations, [nil, "Bearer old", "Bearer old", "Bearer no better"])
        XCTAssertEqual(failures.value, [401, 401])

        service.onAuthRetry = { _ in nil }
        try await expectError(.authenticationFailed, mentioning: "gave no token") { try await service.me() }
    }

    func testAServiceWithARefreshIsReleased() async throws {
        let server = try tokenServer()
        weak var storage: InMemoryTokenStorage?
        do {
            let service = AccountService(baseUrl: server.url, transporter: transporter)
            storage = service.tokenStorage as? InMemoryTokenStorage
            service.onAuthRetry = { try await $0.refresh() }
            XCTAssertNotNil(service.onAuthRetry)
            XCTAssertNotNil(storage)
            try await service.me()
        }
        try await eventually { storage == nil }
    }
}
