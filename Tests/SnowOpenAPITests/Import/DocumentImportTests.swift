import SnowOpenAPI
import SnowSyntax
import XCTest

final class DocumentImportTests: XCTestCase {
    private static func operation(_ id: String, tags: String, returning name: String) -> String {
        "{operationId: \(id), tags: [\(tags)], responses: {200: {content: {application/json: "
            + "{schema: {$ref: '#/components/schemas/\(name)'}}}}}}"
    }

    private let shop = """
        openapi: 3.1.0
        paths:
          /pets:
            get: \(operation("list_pets", tags: "pets", returning: "Pet"))
            post: \(operation("buyPet", tags: "store, pets", returning: "Order"))
        components:
          schemas:
            Pet: {description: Café, properties: {price: {$ref: '#/components/schemas/Money'}}}
            Order: {properties: {total: {$ref: '#/components/schemas/Money'}}}
            Money: {type: integer}
            Unused: {type: string}
        """

    private func contents(_ selection: ImportedSpec.Selection) throws -> [String] {
        let api = try Imported(shop, selection: selection).api
        return (api.types.map(\.symbol) + api.services.flatMap(\.endpoints).map(\.symbol))
            .map { "\($0.location.file.path) \($0.name)" }.sorted()
    }

    func testAFileForEachTagHoldsWhatOnlyItUses() throws {
        XCTAssertEqual(
            try contents(.init()),
            [
                "Models.snow Money", "Models.snow Unused", "Pets.snow Pet", "Pets.snow listPets", "Store.snow Order",
                "Store.snow buyPet",
            ])
    }

    func testSelectionTakesOnlyWhatItNeeds() throws {
        let listing = ["Models.snow Money", "Models.snow Pet", "Pets.snow listPets"]
        for name in ["list_pets", "listPets", "GET /pets"] {
            XCTAssertEqual(try contents(.init(operations: [name])), listing)
        }
        XCTAssertEqual(
            try contents(.init(tags: ["Store"])), ["Models.snow Money", "Models.snow Order", "Store.snow buyPet"])
        XCTAssert(try contents(.init(tags: ["pets"])).contains("Pets.snow buyPet"))
        XCTAssertThrowsError(try contents(.init(tags: ["stor"]))) {
            XCTAssertEqual(($0 as? ImportFailure)?.diagnostic.notes.first?.message, "did you mean 'store'?")
        }
        XCTAssertThrowsError(try contents(.init(operations: ["sellPet"])))
    }

    func testFilesAsPeopleSaveThem() throws {
        let expected = try Imported(shop).spec.files.map(\.text)
        for encoding in [TextEncoding.utf8WithMark, .utf16LittleEndian, .utf16BigEndian] {
            for lineEnd in ["\r\n", "\r"] {
                let bytes = encoding.encode(shop.replacingOccurrences(of: "\n", with: lineEnd))
                XCTAssertEqual(
                    try Imported(SourceFile(path: "a.yaml", contents: bytes)) { _ in nil }.spec.files.map(\.text),
                    expected)
            }
        }
    }

    func testNeighbouringFiles() {
        assertImport(
            """
            openapi: 3.1.0
            paths: {/a: {$ref: 'paths/a%20b.yaml'}}
            components: {schemas: {Animal: {$ref: ./pet.json}}}
            """,
            files: [
                "api/paths/a b.yaml": "get: {operationId: a, responses: {200: {$ref: '../../common.yaml#/a~1b'}}}",
                "common.yaml":
                    "a/b: {content: {application/json: {schema: {$ref: api/pet.json}}}}\nTag: {type: string}",
                "api/pet.json": ##"{"properties": {"tag": {"$ref": "../common.yaml#/Tag"}, "parent": {"$ref": "#"}}}"##,
            ],
            gives:
                "service DefaultAPI { GET /a func a() -> Animal } model Animal { tag: Tag? parent: Animal? } alias Tag = String"
        )
    }

    func testOnlyRelativeFilesAreAskedFor() throws {
        let document = """
            openapi: 3.1.0
            components:
              schemas:
                A: {$ref: 'https://example.com/a.json'}
                B: {$ref: /b.json}
                C: {$ref: c.yaml}
                D: {$ref: 'https://example.com/e'}
                E: {$id: 'https://example.com/e', type: integer}
                F: {$ref: '%2Ff.json'}
            """
        var asked: [String] = []
        let imported = try Imported(SourceFile(path: "main.yaml", text: document)) {
            asked.append($0)
            return Array("a: [".utf8)
        }
        XCTAssertEqual(asked, ["c.yaml"])
        XCTAssertEqual(
            imported.text, "alias A = JSON alias B = JSON alias C = JSON alias D = E alias E = Int alias F = JSON")
        XCTAssertEqual(imported.spec.warnings.map(\.location.position.line), [4, 5, 6, 9])
        XCTAssert(imported.warnings[2].contains("'c.yaml', line 1: invalid YAML"), imported.warnings[2])
    }

    func testWhatIsNotADocument() {
        let cases = [
            ("a: 1", 1, "not an OpenAPI document"), ("", 1, "empty"), ("# a\n", 1, "empty"),
            ("a: 1\nopenapi: 4.0.0", 2, "version '4.0.0'"),
            ("swaggerVersion: '1.2'", 1, "version '1.2'"), ("{\n\"openapi\": \"3.0.0\" \"a\": 1}", 2, "invalid JSON"),
            ("openapi: 3.0.0\n\ta: 1\nb", 2, "a tab cannot indent"),
            ("Here it is:\n```yaml\nopenapi: 3.0.0\n```", 2, "Markdown fence"), ("{}\n```", 2, "Markdown fence"),
            ("openapi: 3.0.0\n<<<<<<< HEAD\na: 1", 2, "merge conflict"), ("\n<!DOCTYPE html>\n<p>", 2, "web page"),
            ("version https://git-lfs.github.com/spec/v1\nsize 1", 1, "Git LFS"),
            ("// API\n{\n  \"openapi\": \"3.0.0\"\n}", 1, "JSON has no comments"),
        ]
        for (text, line, message) in cases {
            XCTAssertThrowsError(
                try Imported(SourceFile(path: text.hasPrefix("//") ? "a.json" : "a", text: text)) { _ in nil }
            ) {
                let diagnostic = ($0 as? ImportFailure)?.diagnostic
                XCTAssertEqual(diagnostic?.location.position.line, line, text)
                XCTAssertEqual(diagnostic?.message.contains(message), true, "\(text): \(diagnostic?.message ?? "")")
            }
        }
    }

    func testDenseTanglesAreMended() throws {
        let references = (0..<30).map { "{$ref: '#/definitions/S\($0)'}" }
        let fields = references.indices.map { "f\($0)" }
        let schemas = [
            "{required: \(fields), properties: {\(zip(fields, references).map { "\($0): \($1)" }.joined(separator: ", "))}}",
            "{oneOf: [\(references.joined(separator: ", ")), {type: string}, {type: array}]}",
            "{allOf: [\(references.joined(separator: ", "))], properties: {a: {}}}",
        ]
        for schema in schemas {
            let imported = try Imported(
                "swagger: '2.0'\ndefinitions:\n" + (0..<30).map { "  S\($0): \(schema)\n" }.joined())
            XCTAssertEqual(imported.api.types.count { $0.parent == nil }, 30)
        }
    }

    /// On a small stack, so that any recursion along the chain would overflow it.
    func testLongChainsNeedNoStack() {
        let links: [(count: Int, link: @Sendable (String) -> String)] = [
            (1000, { $0 }), (1000, { "{properties: {next: \($0)}}" }), (3000, { "{type: array, items: \($0)}" }),
            (500, { "{oneOf: [\($0), {type: integer}]}" }), (150, { "{allOf: [\($0), {properties: {a: {}}}]}" }),
        ]
        let finished = expectation(description: "imported")
        let thread = Thread {
            for (count, link) in links {
                let schemas = (0..<count).map { "  S\($0): \(link("{$ref: '#/definitions/S\($0 + 1)'}"))\n" }.joined()
                let imported = try? Imported(
                    "swagger: '2.0'\ndefinitions:\n\(schemas)  S\(count): {properties: {end: {}}}")
                XCTAssertEqual(imported?.api.types.count { $0.parent == nil }, count + 1, link("*"))
            }
            finished.fulfill()
        }
        thread.stackSize = 512 * 1024
        thread.start()
        wait(for: [finished], timeout: 600)
    }

    func testAnAnchorInAListIsFound() {
        assertSchemas(
            "A: {$ref: '#b'}\nB: {allOf: [{$anchor: b, type: integer}]}", give: "alias A = Int alias B = Int")
    }
}
