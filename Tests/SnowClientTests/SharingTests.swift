import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import TestSupport
import XCTest

/// What the services of one `SnowSession` share.
final class SharingTests: XCTestCase {
    private static func adding(_ mark: String) -> RequestHandler {
        { request in
            var request = request
            request.setValue((request.value(forHTTPHeaderField: "X-Order") ?? "") + mark, forHTTPHeaderField: "X-Order")
            return request
        }
    }

    func testOneTokenAndOneRefreshUnderAnyLabel() async throws {
        let server = try TestServer { request in
            if request.path == "/grants" { return .json(#"{"bearer":"new"}"#) }
            return request["Authorization"] == "Bearer new" || request.query == "k=new" ? shelf([]) : .status(401)
        }
        let session = SnowSession(baseUrl: server.url, cookies: SnowCookieJar())
        let (library, clinic) = (LibraryService(session: session), ClinicService(session: session))
        session.setToken(AccessToken("old"))
        session.onAuthRetry = { try await ClinicService(session: $0).grant(proof: "p") }
        let outcomes = await together(40) { index -> Void in
            if index % 2 == 0 { try await library.addressed() } else { try await clinic.raw(body: "") }
        }
        for outcome in outcomes { try outcome.get() }
        XCTAssertEqual(server.requests.count { $0.path == "/grants" }, 1)

        session.cookies?.store("a=1", from: server.url)
        clinic.signOut()
        XCTAssertNil(session.tokenStorage.fetch(for: session.tokenLabel))
        XCTAssertEqual(library.cookies?.isEmpty, true)
    }

    func testAFailureIsReportedOnceForAllServices() async throws {
        let gate = Gate()
        let server = try TestServer { _ in ServerReply.status(401).after(gate) }
        let (session, failures) = (SnowSession(baseUrl: server.url), Shared(0))
        session.setToken(AccessToken("old"))
        session.onAuthFailure = { _ in failures.withValue { $0 += 1 } }
        async let outcomes = together(4) { _ in try await ClinicService(session: session).raw(body: "") }
        try await server.waitForRequests(4)
        gate.open()
        _ = await outcomes
        XCTAssertEqual(failures.value, 1)
    }

    func testSettingsFollowTheSessionUnlessAServiceHasItsOwn() async throws {
        let server = try TestServer { _ in .status(200) }
        let session = SnowSession(baseUrl: server.url)
        let (plain, special) = (
            VerbatimService(session: session), VerbatimService(session: session.with(headers: ["X-With": "w"]))
        )
        let logged = Shared(0)
        special.verbose = false
        special.addBeforeSendingBlock(for: "nothing", Self.adding("own"))
        session.verbose = true
        session.logSink = { _ in logged.withValue { $0 += 1 } }
        session.accessTokenErrorCodes = [403]
        session.addBeforeSendingBlock(Self.adding("shared,"))
        try await plain.nothing()
        try await special.nothing()
        XCTAssertEqual(
            server.requests.map { [$0["X-Order"], $0["X-With"]] }, [["shared,", nil], ["shared,own", "w"]])
        XCTAssertEqual(logged.value, 1)
        XCTAssertEqual(special.accessTokenErrorCodes, [403])
    }

    func testAServiceMayHaveItsOwnRefresh() async throws {
        let server = try TestServer(.status(200))
        let session = SnowSession(baseUrl: server.url)
        session.onAuthRetry = { _ in AccessToken("shared") }
        let clinic = ClinicService(session: session)
        clinic.onAuthRetry = { _ in AccessToken("own") }
        try await clinic.raw(body: "")
        XCTAssertEqual(server.last.query, "k=own")
    }

    func testWithoutABaseURLEachKeepsItsOwn() async throws {
        let session = SnowSession()
        XCTAssertEqual(BlogService(session: session).baseUrl, BlogService().baseUrl)
        try await expectError(.invalidRequest, mentioning: "session needs a baseUrl") {
            try await VerbatimService(session: session).nothing()
        }
    }
}
