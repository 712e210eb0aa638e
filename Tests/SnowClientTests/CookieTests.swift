import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import TestSupport
import XCTest

class CookieTests: WireTestCase {
    private let jar = SnowCookieJar()

    private func portal(_ server: TestServer) -> PortalService {
        PortalService(baseUrl: server.url, transporter: transporter, cookies: jar)
    }

    private static func setting(_ cookies: String..., status: Int = 200, location: String? = nil) -> ServerReply {
        let fields = cookies.map { "Set-Cookie: \($0)\r\n" } + (location.map { ["Location: \($0)\r\n"] } ?? [])
        return .raw("HTTP/1.1 \(status) X\r\n\(fields.joined())Content-Length: 0\r\nConnection: close\r\n\r\n")
    }

    func testEveryHopStoresAndSends() async throws {
        let server = try TestServer(
            Self.setting(
                "a=1; Expires=Wed, 21 Oct 2099 07:28:00 GMT", "b=2; Path=/in", "s=3; Secure", status: 302,
                location: "/in/x"),
            Self.setting("a=; Max-Age=0; Path=/", "lang=de; Path=/", status: 302, location: "/out"), .status(200),
            .status(200))
        _ = try await portal(server).read(path: "start")
        _ = try await portal(server).read(path: "in", language: "fr")
        XCTAssertEqual(server.requests.map { $0["Cookie"] }, [nil, "b=2; a=1", "lang=de", "lang=fr; b=2"])
    }

    func testWithoutAJarNothingIsKeptAndARefusalSaysSo() async throws {
        let server = try TestServer(Self.setting("a=1"), .status(403))
        let service = PortalService(baseUrl: server.url, transporter: transporter)
        try await service.logIn()
        try await expectError(.unexpectedResponse, mentioning: "SnowCookieJar") { try await service.write() }
        XCTAssertNil(server.last["Cookie"])
    }

    func testAnotherHostGetsOnlyItsOwn() async throws {
        let other = try TestServer(
            Self.setting("theirs=1; Path=/", "planted=1; Domain=127.0.0.1; Path=/"), .status(200))
        let away = "http://localhost:\(other.port)/x"
        let server = try TestServer(Self.setting("csrftoken=c"), .redirect(307, to: away), .redirect(307, to: away))
        try await portal(server).logIn()
        for _ in 0..<2 { try await portal(server).write() }
        XCTAssertEqual(other.requests.map { [$0["Cookie"], $0["X-CSRFToken"]] }, [[nil, nil], ["theirs=1", nil]])
        XCTAssertEqual(server.last["Cookie"], "csrftoken=c")
    }

    func testCSRFGoesWithUnsafeRequestsToTheOwnOrigin() async throws {
        let other = try TestServer(.status(200))
        let server = try TestServer(
            Self.setting("csrftoken=a%3D"), .status(200), Self.setting("csrftoken=b", status: 307, location: "/again"),
            .status(200), .status(200))
        let service = portal(server)
        try await service.logIn()
        _ = try await service.read(path: "x")
        try await service.write()
        try await service.with(headers: ["X-CSRFToken": "own"]).write()
        try await service.writeElsewhere(url: other.url("/x"))
        XCTAssertEqual((server.requests + other.requests).map { $0["X-CSRFToken"] }, [nil, nil, "a=", "b", "own", nil])
    }

    func testOverHTTPSCSRFAlsoNamesTheSite() async throws {
        let transporter = TestTransporter(responses: [.success(.init())])
        try await PortalService(baseUrl: URL(string: "https://example.com/v1")!, transporter: transporter).write()
        XCTAssertEqual(transporter.requests[0].urlRequest.value(forHTTPHeaderField: "Referer"), "https://example.com/")
    }

    func testARefusalLogsInAgainOnceForAll() async throws {
        let server = try TestServer {
            $0.path == "/login" ? Self.setting("sid=new") : .status($0["Cookie"] == "sid=new" ? 200 : 401)
        }
        let service = portal(server)
        service.setToken(AccessToken("unsent"))
        service.onAuthRetry = { service in
            try await service.logIn()
            return nil
        }
        for outcome in await together(30, { _ in try await service.read(path: "x") }) { _ = try outcome.get() }
        XCTAssertEqual(server.requests.count { $0.path == "/login" }, 1)
        XCTAssertEqual(server.requests.compactMap { $0["Authorization"] }, [])
    }

    func testALoginThatDoesNotHelpIsNotRepeated() async throws {
        let server = try TestServer { .status($0.path == "/login" && $0.index < 3 ? 200 : 401) }
        let (service, failures) = (portal(server), Shared(0))
        service.onAuthFailure = { _ in failures.withValue { $0 += 1 } }
        service.onAuthRetry = { service in
            try await service.logIn()
            return nil
        }
        try await expectError(.unexpectedResponse, mentioning: "401") { try await service.write() }
        try await expectError(.authenticationFailed, mentioning: "session could not be renewed") {
            try await service.write()
        }
        XCTAssertEqual(server.requests.map(\.path), ["/notes", "/login", "/notes", "/notes", "/login"])
        XCTAssertEqual(failures.value, 2)
    }

    func testALateReplyDoesNotUndoASignOut() async throws {
        let gate = Gate()
        let server = try TestServer(Self.setting("a=1"), Self.setting("sid=late").after(gate))
        let service = portal(server)
        try await service.logIn()
        let call = Task { try await service.logIn() }
        try await server.waitForRequests(2)
        service.signOut()
        gate.open()
        try await call.value
        XCTAssertTrue(jar.isEmpty)
    }
}
