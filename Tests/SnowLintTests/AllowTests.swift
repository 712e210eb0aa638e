import SnowSyntax
import XCTest

final class AllowTests: XCTestCase {
    private let allow = #"@allow("member-naming", "The server's names.")"#

    func testCoversItsNodeAndAllInside() {
        XCTAssertEqual(lint("model A { \(allow) a_b: Int, c_d: Int }").map(\.marked), ["c_d"])
        XCTAssertEqual(lint("\(allow) model A { a_b: Int, enum E { C } } enum F { D }").map(\.marked), ["D"])
        XCTAssertEqual(
            lint("service S { GET /a func a(@query c_d: Int, \(allow) @query a_b: Int) }").map(\.marked), ["c_d"])
        XCTAssertEqual(
            lint(#"@url("http://e.com") @allow("insecure-url", "No TLS.") service S { GET /a func a() }"#).count, 0)
    }

    func testCoversTheNodesComments() {
        let spec = """
            /// a\u{200B}b
            @allow("invisible-character", "Thai text.")
            model A {
                @allow("orphaned-docs", "An aside.") a: Int /// aside
            }
            """
        XCTAssertEqual(lint(spec).map(\.id), [])
    }

    func testCoversOnlyItsRuleAndFile() {
        let files = ["\(allow) model Task { a_b: Int }", "model B { a_b: Int }"].enumerated().map {
            SourceFile(path: "\($0).snow", text: $1)
        }
        XCTAssertEqual(
            lint(files).map { "\($0.location.file.path) \($0.id)" }, ["0.snow shadowed-type", "1.snow member-naming"])
    }

    func testTheOuterOfTwoIsUnused() {
        let found = lint("\(allow) model A { \(allow) a_b: Int }")
        XCTAssertEqual(found.map { "\($0.id) \($0.location.span.start)" }, ["unused-allow 0"])
    }

    func testIsNotCalledUnusedWhenItsRuleDidNotRun() {
        XCTAssertEqual(lint("\(allow) model A {}", ["member-naming": nil]).map(\.id), [])
        XCTAssertEqual(lint("\(allow) model A { a: Nothing }").map(\.id), ["unknown-type"])
    }

    func testKeepsATypeWithAllThatItNeeds() {
        let keep = #"@allow("unused-type", "Cached on disk.")"#
        let specs = [
            "\(keep) model Tree { children: [Tree] }", "\(keep) model A { b: B? } \(keep) model B { a: A? }",
            "model A {} \(keep) model B { ...A }", "model Space { \(keep) model A {} }",
            "model A {} \(keep) model Space { model B { a: A } }",
        ]
        for spec in specs { XCTAssertEqual(lint(spec + " service S { GET /a func a() }").map(\.message), [], spec) }
        XCTAssertEqual(lint("\(keep) model A {} service S { GET /a func a() -> A }").map(\.id), ["unused-allow"])
    }

    func testAnErrorCannotBeAllowed() {
        let found = lint(#"model A { @allow("type-mismatch", "Please.") a: Int = "x" }"#)
        XCTAssertEqual(found.map(\.id), ["invalid-allow", "type-mismatch"])
        XCTAssertEqual(found.first?.message, "'type-mismatch' is an error, not a lint rule, and cannot be silenced")
    }

    func testAnInvalidOneSilencesNothing() {
        XCTAssertEqual(
            lint(#"@allow("shadowed-type", " ") model Task {}"#).map(\.id), ["invalid-allow", "shadowed-type"])
        XCTAssertEqual(lint(#"@allow("shadowed-type") model Task {}"#).map(\.id), ["invalid-argument"])
        XCTAssertEqual(
            lint(#"@allow("shadow-type", "x") model A {}"#).map(\.message),
            [#"there is no rule "shadow-type"; did you mean "shadowed-type"?"#])
    }
}
