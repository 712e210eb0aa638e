import Foundation
import SnowRuntime
import TestServer
import XCTest

/// Tests of what goes over the wire. They run on the platform's transporter, and in a subclass on `URLSession`.
class WireTestCase: XCTestCase {
    /// `nil` for the default.
    var transporter: (any Transporter)?
}

// URLSession is the default of iOS apps, so Linux runs these tests on it too. Test discovery there finds inherited
// tests only in a class that has one of its own.
#if os(Linux)
extension WireTestCase {
    /// Only libcurl's transporter leaves this header out.
    fileprivate func checkThatURLSessionSends() async throws {
        let server = try TestServer(.status(204))
        try await AddressesService(baseUrl: server.url, transporter: transporter).users()
        XCTAssertEqual(server.last["Connection"], "keep-alive")
    }
}

final class SessionAddressTests: AddressTests {
    override func setUp() { transporter = URLSessionTransporter() }

    func testRunsOnURLSession() async throws { try await checkThatURLSessionSends() }
}

final class SessionCookieTests: CookieTests {
    override func setUp() { transporter = URLSessionTransporter() }

    func testRunsOnURLSession() async throws { try await checkThatURLSessionSends() }
}

final class SessionBodyTests: BodyTests {
    override func setUp() { transporter = URLSessionTransporter() }

    func testRunsOnURLSession() async throws { try await checkThatURLSessionSends() }
}

final class SessionReplyTests: ReplyTests {
    override func setUp() { transporter = URLSessionTransporter() }

    func testRunsOnURLSession() async throws { try await checkThatURLSessionSends() }
}

final class SessionRedirectTests: RedirectTests {
    override func setUp() { transporter = URLSessionTransporter() }

    func testRunsOnURLSession() async throws { try await checkThatURLSessionSends() }
}

final class SessionUploadTests: UploadTests {
    override func setUp() { transporter = URLSessionTransporter() }

    func testRunsOnURLSession() async throws { try await checkThatURLSessionSends() }
}

final class SessionTokenTests: TokenTests {
    override func setUp() { transporter = URLSessionTransporter() }

    func testRunsOnURLSession() async throws { try await checkThatURLSessionSends() }
}
#endif
