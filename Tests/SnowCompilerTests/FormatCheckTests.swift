import Foundation
import SnowSemantics
import SnowSyntax
import SpecSupport
import XCTest

final class FormatCheckTests: XCTestCase {
    private func field(_ text: String) -> String { "model M { \(text) }" }

    func testAFormatMustSuitItsType() {
        assertRefused(
            field("«@format(string)» a: [String]"), .misplacedAttribute, says: "a number or a 'Bool'", "'[String]'")
        assertRefused(field("«@format(number)» a: Int"), .misplacedAttribute, says: "a 'Bool'")
        assertRefused(field("«@format(http)» a: Day"), .misplacedAttribute, says: "a 'Date'")
        assertRefused(field(#"«@format(zone: "UTC")» a: Day"#), .misplacedAttribute)
        assertRefused(field(#"«@format("yyyy")» a: Int"#), .misplacedAttribute, says: "'Date' or 'Day'")
        assertRefused("«@format(base64url)» alias A = String", .misplacedAttribute, says: "'Data'")
        assertRefused(
            "model P<T> { t: T }\n" + field("«@format(string)» a: P<Int>"), .misplacedAttribute, says: "alias")
        assertRefused(field("«@format» a: Date"), .invalidArgument, says: "@format(seconds)")
        assertRefused(field("@format(«strng») a: Int"), .invalidArgument, fixed: "string")
        assertRefused(field(#"@format(«"string"») a: Int"#), .invalidArgument, fixed: "string")
        assertRefused(field(#"@format(http, zone: «"UTC"») a: Date"#), .invalidArgument, says: "no time zone")
        assertRefused(
            endpoint("POST /a func a(«@format(base64url)» body: Data)"), .misplacedAttribute, says: "as they are")
    }

    func testZones() {
        let rows = [
            ("Berlin", "Europe/Berlin"), ("europe/berlin", "Europe/Berlin"), ("America/New York", "America/New_York"),
            ("Europe/Berln", "Europe/Berlin"), ("utc", "UTC"), ("Z", "UTC"), ("+2", "+02:00"), ("GMT-0530", "-05:30"),
        ]
        for (wrong, right) in rows {
            assertRefused(field(#"@format(zone: «"\#(wrong)"») a: Date"#), .invalidArgument, fixed: "\"\(right)\"")
        }
        for wrong in ["", "+19:00", "+01:60", "Mars/Olympus"] {
            assertRefused(#"dates zone: «"\#(wrong)"»"#, .invalidArgument)
        }
        XCTAssertGreaterThan(TimeZones.names.count, 590)
        XCTAssertEqual(TimeZone.knownTimeZoneIdentifiers.filter { !TimeZones.isValid($0) }, [])
    }

    func testPatterns() {
        let mended = [
            ("YYYY-MM-dd", "yyyy-MM-dd"), ("YYYY-MM-DDThh:mm", "yyyy-MM-dd'T'HH:mm"), ("yyyy-mm-dd", "yyyy-MM-dd"),
            ("yyyy-MM-dd hh:mm", "yyyy-MM-dd HH:mm"), ("yyyy-MM-dd HH:mm a", "yyyy-MM-dd hh:mm a"),
            ("yyyy-MM-dd HH:MM:SS", "yyyy-MM-dd HH:mm:ss"), ("yyy-MM-dd", "yyyy-MM-dd"), ("yyyyMd", "yyyyMMd"),
        ]
        for (wrong, right) in mended {
            assertRefused(
                field(#"@format(«"\#(wrong)"», zone: "UTC") a: Date"#), .invalidArgument, fixed: "\"\(right)\"")
        }
        let refused = [
            ("", "no year"), ("HH:mm", "no year"), ("yyyy-MM", "no day"), ("yyyy-MM-dd 'at", "quote"),
            ("%Y-%m-%d", "strftime"),
            ("yyyy-MM-dd G", "none of the letters"), ("yyyy-MM-dd yy", "again"),
            ("yyyy-MM-dd HH ss", "'ss' needs 'mm'"),
        ]
        for (wrong, reason) in refused {
            assertRefused(field(#"@format(«"\#(wrong)"», zone: "UTC") a: Date"#), .invalidArgument, says: reason)
        }
        assertRefused(field(#"@format(«"yyyyMMdd"») a: Date"#), .invalidArgument, fixed: #""yyyyMMdd", zone: "UTC""#)
        assertRefused(field(#"@format(«"yyyyMMddHH"») a: Day"#), .invalidArgument, says: "part of a time")
        assertRefused(field(#"@format("yyyyMMdd", zone: «"UTC"») a: Day"#), .invalidArgument, says: "no time zone")
        XCTAssertEqual(check(field(#"@format("yyyy-MM-dd'T'HH:mmXXX") a: Date"#)).diagnostics.count, 0)
    }

    func testDefaults() {
        assertRefused(
            field(#"@format("dd.MM.yyyy") a: Day = «"01.02.2020"»"#), .malformedValue, says: "only on the wire")
        assertRefused(field(#"@format("dd.MM.yy") a: [Day] = [«"1900-01-01"»]"#), .outOfRange, says: "1969")
        assertRefused(field(#"@format(string) a: Int = «"3"»"#), .typeMismatch, fixed: "3")
    }

    func testTheDatesLine() throws {
        assertRefused("dates seconds\n«dates http»", .duplicateAttribute, noteAt: "dates seconds")
        assertRefused("dates «string»", .invalidArgument, says: "no format of a 'Date'")
        assertRefused(#"dates «zon»: "UTC""#, .invalidArgument, fixed: "zone")
        let specs = [
            "dates seconds, model A { a: Date, b: Plain, c: Web, @format(http) d: Date, e: Day, dates: Int }",
            "alias Plain = Date\n@format(http) alias Web = [Date]\nmodel B { ...A, f: Date }",
        ]
        let checked = try api(of: specs.enumerated().map { SourceFile(path: "\($0).snow", text: $1) })
        XCTAssertEqual(
            checked.types.last?.model?.fields.map(\.coding.format), [.seconds, .seconds, .http, .http, nil, nil, nil])
    }

    func testLossy() {
        assertRefused(field("«@lossy» a: Int"), .misplacedAttribute, says: "an optional")
        assertRefused(field("«@lossy» a: Patch<Int>"), .misplacedAttribute, says: "'Patch'")
        assertRefused(field("«@lossy» const a: Int = 1"), .misplacedAttribute, says: "constant")
        assertRefused(endpoint("«@lossy» GET /a func a() -> Int?"), .misplacedAttribute, says: "an array")
        assertRefused(endpoint("GET /a func a(«@lossy» @query a: [Int])"), .misplacedAttribute)
    }

    func testRest() {
        assertRefused(field("@rest a: «[String: Int]?»"), .misplacedAttribute, fixed: "[String: Int]")
        assertRefused(field("@rest a: «JSON»"), .misplacedAttribute, fixed: "[String: JSON]")
        assertRefused(field(#"@rest «@key("b")» a: [String: Int]"#), .misplacedAttribute, fixed: "")
        assertRefused(field(#"@rest a: [String: Int] = «["b": 1]»"#), .misplacedAttribute, says: "empty")
        assertRefused(
            "model B { @rest b: [String: Int] }\n" + field("...B, @rest «a»: [String: Int]"), .duplicateAttribute)
        XCTAssertEqual(check(field(#"@rest a: [String: Int] = [:], @key("a") b: Int"#)).diagnostics.count, 0)
    }

    func testUnwrap() throws {
        assertRefused("@unwrap(«none») service S {}", .invalidArgument)
        assertRefused(endpoint(#"@unwrap("a", «none») GET /a func a() -> Int"#), .invalidArgument)
        assertRefused(endpoint("@unwrap(«data») GET /a func a() -> Int"), .invalidArgument, fixed: #""data""#)
        let results = ["Int", "Response<[Int]?>", "String", "Data?", "Download", "EventStream<Int>"]
        let spec =
            #"@unwrap("a") service S {"# + results.enumerated().map { "\nGET /\($0) func f\($0)() -> \($1)" }.joined()
            + "}"
        XCTAssertEqual(try api(spec).services[0].endpoints.map(\.result.unwrapKeys.count), [1, 1, 0, 0, 0, 0])
    }

    func testTheOptionsOfParameters() {
        func post(_ parameter: String, _ attributes: String = "@multipart") -> String {
            endpoint("\(attributes) POST /a func a(\(parameter))")
        }
        assertRefused(post("@query(arrays: «comma») a: [String: [Int]]", ""), .invalidParameter, says: "style: deep")
        assertRefused(post("@query(style: deep, arrays: «deep») a: [String: [Int]]", ""), .invalidArgument)
        assertRefused(post(#"@field(type: «"text/csv"») a: String"#, ""), .invalidParameter, says: "@multipart")
        assertRefused(post(#"@file(type: «"image/*"») a: Upload"#), .invalidParameter)
        assertRefused(post(#"@file(type: «"a/b\r\nX: 1"») a: Upload"#), .invalidHeader)
        assertRefused(post(#"@field(type: «"text/xml"») a: [String: Int]"#), .invalidParameter, says: "JSON")
        assertRefused(post(#"@field(style: comma, type: «"application/json"») a: [Int]"#), .invalidParameter)
    }
}
