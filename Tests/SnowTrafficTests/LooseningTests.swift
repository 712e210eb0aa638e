import XCTest

final class LooseningTests: XCTestCase {
    func testAFieldIsLoosenedByAsLittleAsItTakes() throws {
        let cases: [(field: String, values: [String], fixed: String?)] = [
            ("a: Int", ["1", "null"], "a: Int?"), ("a: [[Int]]", ["[[null]]"], "a: [[Int?]]"),
            ("a: URL", [#""""#], "a: URL?"),
            ("a: [String: Int]?", [#"{"k": null}"#], "a: [String: Int?]?"), ("a: Int32", ["3000000000"], "a: Int64"),
            ("a: Int32", ["3000000000", "0.5"], "a: Double"), ("a: Int", ["9223372036854775808"], "a: UInt64"),
            ("a: Int", ["9223372036854775808", "-1"], "a: Decimal"), ("a: Patch<Float>", ["1e60"], "a: Patch<Double>"),
            ("a: Int", ["1", #""2.5""#, "null"], "@format(string) a: Double?"),
            ("a: Bool", ["true", "0"], "@format(number) a: Bool"),
            ("a: Date", ["1581413400000"], "@format(milliseconds) a: Date"),
            ("a: Data", [#""a-_b""#], "@format(base64url) a: Data"),
            ("a: Date?", [#""Sun, 06 Nov 1994 08:49:37 GMT""#], "@format(http) a: Date?"),
            ("@format(seconds) a: Date", [#""2020-02-11T09:30:00Z""#], "@format(rfc3339) a: Date"),
            ("a: Date", [#""2020-02-11T09:30:00Z""#, "1581413400"], nil), ("a: Date", [#""2020-02-11T09:30:00""#], nil),
            ("a: String", ["1"], nil), ("a: Int", [#""x""#], nil), ("const a: Int = 1", ["2"], nil),
        ]
        for (field, values, fixed) in cases {
            let result = try Verified(
                "model M { \(field) } // kept\r\n", values.map { #"{"a": \#($0)}"# }.joined(), type: "M", fixes: true)
            XCTAssertEqual(result.spec, "model M { \(fixed ?? field) } // kept\r\n", "\(values)")
            XCTAssertEqual(result.errors.isEmpty, fixed != nil, "\(field), \(values)")
        }
    }

    func testAZoneIsOnlyShown() throws {
        let result = try Verified("model M { a: Date }", #"{"a": "2020-02-11 09:30:00"}"#, type: "M", fixes: true)
        XCTAssertEqual(result.diagnostics[0].notes.map { $0.message.prefix(28) }, [#"write '@format(zone: "UTC")'"#])
    }

    func testAliasesSpreadsAndResults() throws {
        func spec(_ id: String, _ optional: String) -> String {
            """
            alias ID = \(id)
            model Base { name: String\(optional) }
            model M { ...Base, id: ID, other: ID }
            service S { GET /a func a() -> Response<[M\(optional)]\(optional)> }
            """
        }
        let calls = har(
            entry("GET /a", reply: #"[{"id": 3000000000, "other": 3000000000}, null]"#), entry("GET /a", status: 204))
        XCTAssertEqual(try Verified(spec("Int32", ""), calls, fixes: true).spec, spec("Int64", "?"))
    }

    func testOnlyTheNearestVariantIsLoosened() throws {
        func spec(_ optional: String) -> String {
            "union U { cat: Cat, dog: Dog }\nmodel Cat { lives: Int, indoor: Bool }\nmodel Dog { name: String, tricks: Int, age: Int\(optional) }"
        }
        XCTAssertEqual(try Verified(spec(""), #"{"name": "a", "tricks": 1}"#, type: "U", fixes: true).spec, spec("?"))
        let other = try Verified(spec(""), #"{"wings": 2}"#, type: "U", fixes: true)
        XCTAssertEqual([other.spec] + other.summaries, [spec(""), "error mismatch U"])
    }

    func testAnEditThatTheCheckerRefusesIsLeftOut() throws {
        func spec(_ optional: String) -> String {
            "model L { items: [Int], pages: Int, n: Int\(optional) }\nservice S { @pages(items: items, page: page, totalPages: pages) GET /a func a(@query page: Int = 1) -> Paged<L> }"
        }
        let result = try Verified(spec(""), har(entry("GET /a", reply: #"{"items": [], "pages": 1.5}"#)), fixes: true)
        XCTAssertEqual([result.spec] + result.summaries, [spec("?"), "error mismatch pages"])
    }
}
