import Foundation
import SnowRuntime
import TestSupport
import XCTest

final class CookieJarTests: XCTestCase {
    private let origin = "https://api.shop.example.com/v1/login"

    private func jar(_ headers: String..., from address: String? = nil) -> SnowCookieJar {
        let jar = SnowCookieJar()
        for header in headers { jar.store(header, from: URL(string: address ?? origin)!) }
        return jar
    }

    private func value(in jar: SnowCookieJar, at address: String? = nil, of name: String = "a") -> String? {
        jar.value(of: name, for: URL(string: address ?? origin)!)
    }

    func testWhereACookieGoes() {
        let rows: [(header: String, to: [String], notTo: [String])] = [
            (
                "a=1", ["api.shop.example.com/v1", "API.shop.example.com:8/v1/x"],
                [
                    "api.shop.example.com/", "api.shop.example.com/v10", "x.api.shop.example.com/v1",
                    "shop.example.com/v1",
                ]
            ),
            (
                "a=1; domain=.Example.com; path=/", ["example.com", "x.y.example.com/z"],
                ["badexample.com", "example.com.evil.org", "example.com@evil.org"]
            ),
            (
                "a=1; Path=/v1/; Path=/v2/", ["api.shop.example.com/v2/x"],
                ["api.shop.example.com/v2", "api.shop.example.com/v1/x"]
            ),
            ("a=1; Path=relative; Domain=", ["api.shop.example.com/v1/x"], ["api.shop.example.com/"]),
        ]
        for row in rows {
            for host in row.to {
                XCTAssertEqual(value(in: jar(row.header), at: "http://" + host), "1", "\(row.header) \(host)")
            }
            for host in row.notTo {
                XCTAssertNil(value(in: jar(row.header), at: "http://" + host), "\(row.header) \(host)")
            }
        }
    }

    func testWhatIsIgnored() {
        let headers = [
            "a", "=1", "", "a=1; Domain=other.com", "a=1; Domain=com", "a=1; Domain=x.api.shop.example.com",
            "a=1; Domain=ample.com",
            "a=1\r\nX: y", "a=" + String(repeating: "x", count: 4096), "__Host-a=1; Secure", "__Secure-a=1",
        ]
        for header in headers { XCTAssertTrue(jar(header).isEmpty, header) }
        XCTAssertTrue(jar("a=1; Domain=co.uk", from: "https://shop.co.uk").isEmpty)
        XCTAssertTrue(jar("a=1; Domain=0.0.1", from: "http://10.0.0.1").isEmpty)
        for host in ["localhost", "10.0.0.1"] {
            XCTAssertFalse(jar("a=1; Domain=" + host, from: "http://" + host).isEmpty)
        }
        XCTAssertNil(value(in: jar("a=1", from: "http://[::1]:80/"), at: "http://[::2]:80/"))
        XCTAssertEqual(value(in: jar("a=1; Domain=localhost", from: "http://localhost"), at: "http://x.localhost"), nil)
    }

    func testValuesStayAsTheyCame() {
        for text in ["", "x,y=z", #""q r""#, "%3D==", "é"] {
            XCTAssertEqual(value(in: jar(" a = \(text) ; HttpOnly")), text)
        }
    }

    func testSecure() {
        let (jar, plain) = (jar("a=1; SECURE"), "http://api.shop.example.com/v1/login")
        XCTAssertNil(value(in: jar, at: plain))
        jar.store("a=2", from: URL(string: plain)!)
        jar.store("b=2; Secure", from: URL(string: plain)!)
        XCTAssertEqual([value(in: jar), value(in: jar, of: "b")], ["1", nil])
    }

    func testExpiry() {
        let (past, future) = ("Expires=Wed, 21 Oct 2015 07:28:00 GMT", "Expires=Sun Nov  6 08:49:37 2094")
        let ended = [
            past, "expires=Thursday, 01-Jan-70 00:00:01 GMT", "Expires=21-oct-15 7:28:0", "Max-Age=0; " + future,
            "max-age=-1",
        ]
        let lasting = [
            future, "Expires=01-Jan-69 00:00:00", "Max-Age=60; " + past, "Max-Age=1e3x", "Expires=31 Feb 2015 00:00:00",
            "Expires=0", "Max-Age=" + String(repeating: "9", count: 400),
        ]
        for attribute in ended { XCTAssertNil(value(in: jar("a=old", "a=1; " + attribute)), attribute) }
        for attribute in lasting { XCTAssertEqual(value(in: jar("a=old", "a=1; " + attribute)), "1", attribute) }
    }

    func testPastTheLimitsTheLeastRecentlyUsedGo() throws {
        let jar = jar("a=1", "b=1; Path=/unused")
        for number in 0..<150 {
            jar.store("n\(number)=1; Path=/flood", from: URL(string: origin)!)
            XCTAssertEqual(value(in: jar), "1")
        }
        XCTAssertNil(value(in: jar, at: "https://api.shop.example.com/unused", of: "b"))
        func count() throws -> Int? {
            try JSONDecoder().decode(JSON.self, from: jar.saved())["cookies"]?.arrayValue?.count
        }
        XCTAssertEqual(try count(), 100)
        for number in 0..<2950 { jar.store("n\(number)=1", from: URL(string: "https://h\(number % 40).example.com")!) }
        XCTAssertEqual(try count(), 3000)
        XCTAssertEqual(value(in: jar), "1")
    }

    /// Apps have stored this form, so it must always open.
    private let versionOne =
        #"{"cookies":[{"domain":"example.com","expiresAt":4102444800,"isHostOnly":false,"isSecure":true,"name":"a","path":"\/","value":"1"},"#
        + #"{"domain":"api.shop.example.com","isHostOnly":true,"isSecure":false,"name":"b","path":"\/v1","value":"2"}],"version":1}"#

    func testSavingAndRestoring() throws {
        let saved = try jar("a=1; Domain=example.com; Path=/; Secure; Expires=Fri, 01 Jan 2100 00:00:00 GMT", "b=2")
            .saved()
        XCTAssertEqual(String(decoding: saved, as: UTF8.self), versionOne)
        let restored = try SnowCookieJar(saved: saved)
        XCTAssertEqual(try restored.saved(), saved)
        XCTAssertEqual(value(in: restored, at: "https://www.example.com"), "1")
        let expired = versionOne.replacingOccurrences(of: "4102444800", with: "1")
        XCTAssertNil(value(in: try SnowCookieJar(saved: Data(expired.utf8))))
    }

    func testADamagedJarIsRefused() {
        let rows = [
            ("", "the body is empty"), (String(versionOne.prefix(90)), "not valid JSON"),
            ("{}", "version: the key is missing"),
            (#"{"version":2,"other":[]}"#, "has version 2"),
            (versionOne.replacingOccurrences(of: "true", with: "3"), "cookies[0].isSecure"),
            (versionOne.replacingOccurrences(of: #""2""#, with: #""2; admin=1""#), "cookies[1] is not a valid cookie"),
        ]
        for (text, cause) in rows {
            XCTAssertThrowsError(try SnowCookieJar(saved: Data(text.utf8))) {
                XCTAssertEqual(($0 as? SnowError)?.type, .invalidSavedData)
                XCTAssertTrue("\($0)".hasPrefix("the saved cookie jar ") && "\($0)".contains(cause), "\($0)")
            }
        }
    }

    func testWhateverIsStoredCanBeRestored() throws {
        var random = SeededRandom(seed: 6265)
        let pieces = [
            "a", "=", ";", " ", ",", "\"", "Domain=", "example.com", ".", "Path=/", "Expires=", "1", "99:", "Jan",
            "Max-Age=", "-", "é", "\u{301}", "٣", "\0",
        ]
        for _ in 0..<fuzzRounds(500) {
            let header =
                (random.chance(70) ? "a=" : "") + (0..<random.below(14)).map { _ in random.pick(pieces) }.joined()
            let saved = try jar(header).saved()
            XCTAssertNoThrow(try SnowCookieJar(saved: saved), header)
        }
    }
}
