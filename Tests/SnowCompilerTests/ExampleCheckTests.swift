import SnowAnalysis
import SnowSemantics
import SnowSyntax
import SpecSupport
import XCTest

final class ExampleCheckTests: XCTestCase {
    func testAnExampleIsCheckedLikeADefault() {
        assertRefused(#"model M { @example(«"a"») a: Int }"#, .typeMismatch)
        assertRefused("model M { @example(«3000000000») a: Int32 }", .outOfRange)
        assertRefused(#"model M { @example([1, «"2"»]) a: [Int] }"#, .typeMismatch)
        assertRefused("model M { @example(«.drafft») a: E }\nenum E { draft }", .unknownCase, says: "did you mean")
    }

    func testItsPlaces() {
        assertRefused("model M { «@example(1)» const a: Int = 1 }", .misplacedAttribute, says: "constant")
        assertRefused("service S { GET /a func a(«@example»(1) @query a: Int) }", .misplacedAttribute)
    }

    func testItSetsWhatADefaultCannot() throws {
        let types = try api(
            #"model M { @example("a") a: Patch<String>, @example([["k": 1]]) b: [X] } @example(2) extern X"#
        ).types
        XCTAssertEqual(types[0].model?.fields.map(\.example?.literal), [#""a""#, #"[["k": 1]]"#])
        XCTAssertEqual(types[1].example, .number("2"))
    }
}
