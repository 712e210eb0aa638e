import SnowJSON
import XCTest

final class ModuleTests: XCTestCase {
    private let (models, catalog, cart) = ("Sources/Models/a.snow", "Sources/Catalog/a.snow", "Sources/Cart/a.snow")

    private func editor(_ changes: [String: String] = [:]) throws -> Editor {
        let files = [
            "Package.swift": "", "Sources/Models/snow.json": #"{"access": "public"}"#,
            models: "model Product {}\nenum Status { live }",
            catalog: "import Models\nmodel A { p: Product, s: Status = .live }",
            cart: "import Models\nmodel B { p: Models.Product }", "Sources/Apart/a.snow": "model Product {}",
        ]
        return try Editor(files.merging(changes) { $1 })
    }

    private func places(_ locations: JSONValue) -> [String] {
        (locations.elements ?? [locations]).map {
            "\($0["uri"]?.string?.split(separator: "/").dropLast().last ?? "") \($0["range"]?.rangeText ?? "")"
        }.sorted()
    }

    private func rename(in editor: Editor, to name: String) -> JSONValue {
        editor.request(
            "textDocument/rename",
            ["textDocument": editor.document(catalog), "position": position((1, 14)), "newName": .string(name)])
    }

    func testAnUnsavedEditInAModuleReachesItsImporters() throws {
        let editor = try editor()
        try editor.open(catalog)
        try editor.open(models)
        XCTAssertEqual(editor.errors(catalog), [])
        editor.change(models, to: "model Item {}\nenum Status { live }")
        XCTAssertEqual(editor.errors(catalog), ["unknown-type"])
        editor.change(models, to: "model Product { a: Strng }\nenum Status { live }")
        XCTAssertEqual([editor.errors(models), editor.errors(catalog)], [["unknown-type"], ["invalid-import"]])
        editor.close(models)
        XCTAssertEqual(editor.errors(catalog), [])
        try editor.open("Sources/Models/snow.json", "{}")
        XCTAssertEqual(editor.errors(catalog), ["invalid-import"])
    }

    func testDefinitionsAndReferencesCrossModules() throws {
        let editor = try editor()
        try editor.open(catalog)
        XCTAssertEqual(places(editor.ask("definition", catalog, at: (1, 14))), ["Models 0:6-0:13"])
        XCTAssertEqual(places(editor.ask("definition", catalog, at: (1, 36))), ["Models 1:14-1:18"])
        XCTAssertEqual(places(editor.ask("definition", catalog, at: (0, 8))), ["Models 0:0-0:0"])
        XCTAssertEqual(
            places(editor.ask("references", catalog, at: (1, 14))),
            ["Cart 1:20-1:27", "Catalog 1:13-1:20", "Models 0:6-0:13"])
    }

    func testARenameEditsTargetsThatAreNotOpen() throws {
        let editor = try editor()
        try editor.open(catalog)
        let changes = try XCTUnwrap(rename(in: editor, to: "Item")["result"]?["changes"])
        XCTAssertEqual(changes.members?.count, 3)
        for name in [models, catalog, cart] {
            let text = try editor.folder.read(name)
            XCTAssertEqual(
                apply(changes[editor.uri(name)], to: text), text.replacingOccurrences(of: "Product", with: "Item"))
        }
    }

    func testARenameIsRefusedIfAnImporterWouldMeanAnotherType() throws {
        let editor = try editor([cart: "import Models\nmodel Item {}\nmodel B { p: Product }"])
        try editor.open(catalog)
        XCTAssertNotNil(rename(in: editor, to: "Item").errorCode)
        XCTAssertNil(rename(in: editor, to: "Thing").errorCode)
    }

    func testCompletionOffersModulesAndTheirTypes() throws {
        let editor = try editor()
        func labels(_ text: String) throws -> [String] {
            try editor.open(catalog, text)
            let lines = text.split(separator: "\n")
            let items = editor.ask("completion", catalog, at: (lines.count - 1, lines[lines.count - 1].count))
            return items.elements?.compactMap { $0["label"]?.string } ?? []
        }
        XCTAssertEqual(try labels("import "), ["Apart", "Cart", "Models"])
        XCTAssertEqual(try labels("import Models\nmodel A { p: Models."), ["Product", "Status"])
        XCTAssertEqual(try labels("import Models\nmodel A { s: Status = ."), ["live"])
        XCTAssert(try labels("import Models\nmodel A { p: ").contains("Product"))
    }
}
