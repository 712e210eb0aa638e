import SnowDiff
import SnowJSON
import SnowOpenAPI
import SnowSemantics
import SnowSyntax
import SpecSupport
import TestSupport
import XCTest

/// Exporting and importing changes nothing: on the wire, and unless `onlyWire` for callers either.
func assertRoundTrip(
    of api: API, _ name: String, onlyWire: Bool = false, file: StaticString = #filePath, line: UInt = #line
) throws {
    let imported = try Imported(api.openAPIDocument().text())
    let changes = Change.all(from: api, to: imported.api) + Change.all(from: imported.api, to: api)
    XCTAssertEqual(changes.filter { $0.breaksWire || !onlyWire }.map(\.message), [], name, file: file, line: line)
    XCTAssertEqual(imported.warnings, [], name, file: file, line: line)
}

final class RoundTripTests: XCTestCase {
    func testTheProjectsSpecs() throws {
        let paths = try Project.files(in: "specs", suffix: ".snow")
        XCTAssertFalse(paths.isEmpty)
        for (folder, group) in Dictionary(grouping: paths, by: { ($0 as NSString).deletingLastPathComponent }) {
            try assertRoundTrip(
                of: SpecSupport.api(of: group.map { SourceFile(path: $0, text: try Project.read($0)) }), folder)
        }
    }

    func testImportedTypesJoinTheDocument() throws {
        let api = try Modules([
            "Models": """
            keys snake_case
            enum Status { live }
            model Page<Item> { allItems: [Item] }
            model Product { enum Kind { tea }, status: Status }
            model Unused {}
            """,
            "App": """
            import Models
            enum Status { own }
            service S { GET /a func a(@query status: Status, @query kind: Product.Kind) -> Page<Product> }
            """,
        ]).api("App")
        XCTAssertEqual(
            api.openAPIDocument()["components"]?["schemas"]?.members?.map(\.key).sorted(),
            ["ModelsStatus", "Page", "Page_Product", "Product", "Product.Kind", "Status"])
        try assertRoundTrip(of: api, "modules", onlyWire: true)
    }

    func testEveryConstructOfTheLanguage() throws {
        let api = try SpecSupport.api(of: [SourceFile(path: "Everything.snow", text: Project.everyConstruct())])
        try assertRoundTrip(of: api, "every construct")
        // The diff leaves out comments and a few settings, which a second export shows.
        let first = api.openAPIDocument(title: "A")
        let second = try Imported(first.text()).api.openAPIDocument(title: "A")
        func lines(_ document: JSONValue) -> [String] {
            document.text(indented: true).split(separator: "\n").map {
                $0.hasSuffix(",") ? String($0.dropLast()) : String($0)
            }.sorted()
        }
        XCTAssertEqual(lines(first).difference(from: lines(second)).map { "\($0)" }, [])
    }

    func testStatedTypesCannotAddToTheSpec() throws {
        let imported = try Imported(
            """
            openapi: 3.1.0
            x-snow-version: 1
            components:
              schemas:
                A:
                  properties:
                    a: {type: integer, x-snow-name: 'x: Int, y', x-snow-type: 'Missing } service Evil {'}
                    b: {x-snow-type: Int, x-snow-default: '1 } model B { c: Int'}
            """)
        XCTAssertEqual(imported.text, "model A { a: Int? b: Int = 1 }")
        XCTAssertEqual(imported.warnings.count, 1)
    }
}
