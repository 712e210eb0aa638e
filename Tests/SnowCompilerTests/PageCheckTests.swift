import SnowSyntax
import SpecSupport
import XCTest

/// `@pages`, and the attributes for sessions and secrets.
final class PageCheckTests: XCTestCase {
    private let types = """
        keys snake_case
        model List<T> { items: [T], meta: Meta?, hasMore: Bool, any: JSON }
        model Meta { nextCursor: String?, count: Int32 }
        model Item { id: Int }
        model Query { text: String, cursor: String?, const fixed: String = "" }
        model Two { a: [Int], b: [Int] }

        """

    private func paged(_ arguments: String, _ parameters: String = "@query after: String?, @query n: Int = 0") -> String
    {
        types + endpoint("@pages(\(arguments)) POST /a func a(\(parameters)) -> Paged<List<Item>>")
    }

    func testPagedIsAWholeResult() {
        assertRefused("model M { a: «Paged<[Int]>» }", .invalidType, says: "whole result")
        assertRefused(endpoint("GET /a func a() -> Response<«Paged<[Int]>»>"), .invalidType)
        assertRefused(endpoint("GET /a func a() -> Paged<«Download»>"), .invalidType)
        assertRefused("alias A = «Paged<[Int]>»", .invalidPages)
        XCTAssertEqual(
            check(
                "model Paged<T> { t: T }\n"
                    + endpoint("GET /a func a() -> Paged<Int>\nGET /b func b() -> Snow.Paged<[Int]>")
            ).diagnostics.count, 0)
    }

    func testTheFixesForAMissingHalf() {
        let rows = [
            (
                "@pages(offset: n) GET /a func a(@query n: Int) -> [Int]",
                "@pages(offset: n) GET /a func a(@query n: Int) -> Paged<[Int]>"
            ),
            ("GET /a func a() -> Paged<List<Int>>", "@pages(items: items) GET /a func a() -> Paged<List<Int>>"),
            (
                "@pages(more: hasMore) GET /a func a() -> Paged<List<Int>>",
                "@pages(items: items, more: hasMore) GET /a func a() -> Paged<List<Int>>"
            ),
        ]
        for (wrong, right) in rows {
            XCTAssertEqual(check(types + endpoint(wrong)).diagnostics.map(applyFix), [types + endpoint(right)])
            XCTAssertEqual(check(types + endpoint(right)).diagnostics.count, 0)
        }
        assertRefused(types + endpoint("GET /a func a() -> «Paged<Two>»"), .invalidPages, says: "'Two' is not an array")
    }

    func testLabelsMustAddUpToOneWay() {
        assertRefused(paged("items: items, url: any, page: «n»"), .invalidPages, says: "'url:' and 'page:'")
        assertRefused(paged("items: items, cursor: «after»"), .invalidPages, says: "'next:' or 'last:'")
        assertRefused(paged("items: items, cursor: n, next: any, last: «id»"), .invalidPages, says: "two ways")
        assertRefused(paged("items: items, last: «id»"), .invalidPages, says: "needs 'cursor:'")
        assertRefused(paged("items: items, page: n, total: «meta.count»"), .invalidPages, says: "needs 'offset:'")
        assertRefused(paged("«itmes»: items"), .invalidArgument, fixed: "items")
        assertRefused(paged(#"items: «"items"»"#), .invalidArgument, says: "the name of a field")
        assertRefused(paged(#"items: «header("X")»"#), .invalidArgument)
        assertRefused(paged(#"items: items, url: «cookie("X")»"#), .invalidArgument, says: #"header("Name")"#)
        assertRefused(paged(#"items: items, url: header(«"X Y"»)"#), .invalidHeader)
    }

    func testPathsMustLeadSomewhere() {
        assertRefused(paged("items: «itms»"), .invalidPages, says: "'List<Item>' has no field", fixed: "items")
        assertRefused(
            paged("items: items, url: meta.«next_cursor»"), .invalidPages, says: "'Meta'", fixed: "nextCursor")
        assertRefused(paged("items: items, url: any.«next»"), .invalidPages, says: "not a model")
        assertRefused(paged("items: items, cursor: n, last: «ID»"), .invalidPages, says: "'Item'", fixed: "id")
        assertRefused(paged("items: items, cursor: «aftr», next: meta.nextCursor"), .invalidPages, fixed: "after")
        assertRefused(
            paged("items: items, cursor: «body».cursor, next: meta.nextCursor", "body: Query?"), .invalidPages,
            says: "'text'")
        assertRefused(
            paged("items: items, cursor: body.«fixed», next: meta.nextCursor", "body: Query"), .invalidPages,
            says: "constant")
    }

    func testTypesMustSuit() {
        assertRefused(paged("items: «meta»"), .invalidPages, says: "an array")
        assertRefused(paged("items: items, url: «hasMore»"), .invalidPages, says: "'URL'")
        assertRefused(paged("items: items, more: «meta.count»"), .invalidPages, says: "'Bool'")
        assertRefused(paged("items: items, offset: «after»"), .invalidPages, says: "an integer")
        assertRefused(paged("items: items, page: n, totalPages: «hasMore»"), .invalidPages, says: "an integer")
        assertRefused(
            paged("items: items, page: «n»", "@query n: Int?"), .invalidPages, says: "'= 0' or '= 1'", noteAt: "n")
        assertRefused(
            paged("items: items, cursor: after, last: «id»"), .invalidPages, says: "'id' is 'Int'", noteAt: "after")
        assertRefused(
            paged(#"items: items, cursor: n, next: «header("X")»"#, "@query n: Date?"), .invalidPages, says: "header")
    }

    func testAnEarlierErrorIsNotRepeated() {
        assertRefused(paged("items: items, offset: n", "@query n: «Itn»"), .unknownType)
        assertRefused(
            "model L { a: «Nope» }\n" + endpoint("@pages(items: a) GET /a func a() -> Paged<L>"), .unknownType)
        assertRefused(
            types + endpoint("«@paginated» GET /a func a() -> Paged<Two>"), .unknownAttribute, fixed: "@pages")
    }

    func testSessionsDeadlinesAndSecrets() {
        assertRefused(#"«@csrf(cookie: "c")» service S {}"#, .misplacedAttribute, says: "'header:'")
        assertRefused(#"@csrf(cookie: «"c;"», header: "X") service S {}"#, .invalidHeader, says: "cookie name")
        assertRefused("@deadline(«0») service S {}", .outOfRange, says: "a deadline")
        assertRefused("model M { «@secret» @rest a: [String: Int] }", .misplacedAttribute)
    }
}
