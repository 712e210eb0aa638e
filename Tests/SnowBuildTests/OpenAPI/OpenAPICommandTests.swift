import TestSupport
import XCTest

final class OpenAPICommandTests: XCTestCase {
    private let document = """
        openapi: 3.0.3
        paths:
          /pets:
            get:
              operationId: listPets
              tags: [pets]
              parameters:
                - {name: limit, in: query, schema: {type: integer, default: many}}
              responses: {200: {content: {application/json: {schema: {$ref: 'parts/pet.yaml'}}}}}
            post: {operationId: order, tags: [store]}
        """

    private func folder() throws -> ScratchFolder {
        try ScratchFolder(["my api/main.yaml": document, "my api/parts/pet.yaml": "properties: {name: {type: string}}"])
    }

    private func snow(_ arguments: String..., in folder: ScratchFolder) throws -> ProcessResult {
        try shell([Project.snow] + arguments, in: folder.path)
    }

    func testImportWritesSpecsWarnsAndSumsUp() throws {
        let folder = try folder()
        let result = try snow("import", "my api/main.yaml", "--output", "a/b", in: folder)
        XCTAssertEqual(result.status, 0, result.transcript)
        XCTAssertEqual(
            result.output, "imported 2 operations and 1 type into 2 files in 'a/b'; 1 warning (1 import-mistake)\n")
        XCTAssert(result.errors.hasPrefix("my api/main.yaml:8:60: warning: the default"), result.errors)
        XCTAssertEqual(try folder.list("a/b"), ["Pets.snow", "Store.snow"])
        XCTAssertEqual(try snow("lint", "a", in: folder).status, 0)
    }

    func testAPlainImportSaysWhatInferWouldAdd() throws {
        let schemas = "{Image: {properties: {id: {type: string, format: int64}, of: {type: string, format: int64}}}}"
        let folder = try ScratchFolder(["api.yaml": "openapi: 3.1.0\ncomponents: {schemas: \(schemas)}"])
        XCTAssertEqual(
            try snow("import", "api.yaml", "--output", "plain", in: folder).errors,
            "note: '--infer' would add 2 exact number types, 1 safer type name\n")
        XCTAssertEqual(try snow("import", "api.yaml", "--output", "inferred", "--infer", in: folder).errors, "")
        XCTAssert(try folder.read("inferred/Models.snow").contains("model ImageModel"))
    }

    func testNothingIsOverwrittenWithoutForce() throws {
        let folder = try folder()
        try folder.write("// mine", to: "out/Store.snow")
        try folder.write("// mine", to: "out/Other.snow")
        let refused = try snow("import", "my api/main.yaml", "--output", "out", in: folder)
        XCTAssertEqual(refused.status, 2)
        XCTAssert(refused.errors.contains("'out/Store.snow' exists"), refused.errors)
        XCTAssertEqual(try folder.list("out"), ["Other.snow", "Store.snow"])
        XCTAssertEqual(try folder.read("out/Store.snow"), "// mine")

        XCTAssertEqual(try snow("import", "my api/main.yaml", "--output", "out", "--force", in: folder).status, 0)
        XCTAssert(try folder.read("out/Store.snow").contains("service StoreAPI"))
        XCTAssertEqual(try folder.read("out/Other.snow"), "// mine")
    }

    func testFailuresNameTheirCauseAndWriteNothing() throws {
        let folder = try folder()
        try folder.write("openapi: 3.0.0\npaths: [\n", to: "broken.yaml")
        let cases = [
            (["missing.yaml"], "cannot read 'missing.yaml'"), (["broken.yaml"], "broken.yaml:2:8: error: invalid YAML"),
            (["my api"], "cannot read 'my api'"), ([], "expected the path"),
            (["my api/main.yaml", "--tag", "pets", "--tag", "stor"], "did you mean 'store'?"),
            (["my api/main.yaml", "--scheme", "key"], "the document has no security scheme 'key'"),
        ]
        for (arguments, message) in cases {
            let result = try shell([Project.snow, "import", "--output", "out"] + arguments, in: folder.path)
            XCTAssertEqual(result.status, 2, result.transcript)
            XCTAssert(result.errors.contains(message), result.transcript)
        }
        XCTAssertEqual(try folder.list(), ["broken.yaml", "my api"])
    }

    func testExportPrintsOnlyTheDocument() throws {
        let folder = try ScratchFolder(["A.snow": "service A { GET /a func a() }", "B.snow": "model B { b: Missing }"])
        let result = try snow("export", "A.snow", "--title", "T", "--api-version", "2", in: folder)
        let json = try JSONSerialization.jsonObject(with: Data(result.output.utf8)) as? [String: Any]
        XCTAssertEqual(json?["info"] as? [String: String], ["title": "T", "version": "2"])

        let refused = try snow("export", ".", in: folder)
        XCTAssertEqual([refused.status, Int32(refused.output.count)], [1, 0], refused.transcript)
        XCTAssert(refused.errors.contains("B.snow:1:14: error"), refused.errors)
    }

    func testAValidatorAcceptsEveryExport() throws {
        guard let python = OpenAPISamples.python else { throw XCTSkip(OpenAPISamples.noPython) }
        let folder = try ScratchFolder(["every/A.snow": Project.everyConstruct(), "empty/A.snow": ""])
        var specs =
            ["every", "empty"] + (try Project.files(in: "specs", suffix: ".snow")).map { "\(Project.root)/\($0)" }
        for (index, path) in (try OpenAPISamples.realDocuments() ?? []).enumerated() {
            XCTAssertEqual(try snow("import", path, "--output", "real\(index)", in: folder).status, 0)
            specs.append("real\(index)")
        }
        for (index, spec) in specs.enumerated() {
            try folder.write(snow("export", spec, in: folder).output, to: "\(index).json")
        }
        let result = try shell(
            [python, "-m", "openapi_spec_validator"] + specs.indices.map { "\($0).json" }, in: folder.path)
        XCTAssertEqual(
            result.output, specs.indices.map { "\($0).json: OK\n" }.joined(), "\(specs)\n\(result.transcript)")
    }

    func testExportReplacesItsFileWholeOrNotAtAll() throws {
        let spec = "service A { GET /a func a() }"
        let folder = try ScratchFolder(["A.snow": spec, "B.snow": "model B { b: Missing }"])
        let printed = try snow("export", "A.snow", "--output", "-", in: folder).output
        XCTAssert(printed.contains(#""operationId": "a""#), printed)
        XCTAssertEqual(try snow("export", "A.snow", "--output", "my docs/a.json", in: folder).transcript, "exit 0\n")
        XCTAssertEqual(try folder.read("my docs/a.json"), printed)

        XCTAssertEqual(try snow("export", "B.snow", "--output", "my docs/a.json", in: folder).status, 1)
        for (path, message) in [("A.snow", "names a spec"), ("my docs", "is not a file"), ("new/", "names a folder")] {
            let refused = try snow("export", "A.snow", "--output", path, in: folder)
            XCTAssertEqual(refused.status, 2)
            XCTAssert(refused.errors.contains(message), refused.errors)
        }
        XCTAssertEqual([try folder.read("my docs/a.json"), try folder.read("A.snow")], [printed, spec])
        XCTAssertEqual(try folder.list() + folder.list("my docs"), ["A.snow", "B.snow", "my docs", "a.json"])

        XCTAssertEqual(try snow("export", "A.snow", "--output", "my docs/a.json", "--title", "T", in: folder).status, 0)
        XCTAssert(try folder.read("my docs/a.json").contains(#""title": "T""#))
    }
}
