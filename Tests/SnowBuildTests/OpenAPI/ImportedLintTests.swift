import TestSupport
import XCTest

/// A fresh import has nothing for `snow lint --strict` to find, unless the API itself has.
final class ImportedLintTests: XCTestCase {
    /// Returns the names of the types that have `@allow("unused-type")`.
    private func importCleanly(_ document: String) throws -> [String] {
        let folder = try ScratchFolder(["api.yaml": document])
        try folder.runSnow("import", "api.yaml", "--output", "api", exits: 0)
        XCTAssertEqual(try folder.runSnow("lint", "api", "--strict", exits: 0).output, "")
        let lines = try folder.list("api").flatMap { try folder.read("api/\($0)").split(separator: "\n") }
        return zip(lines, lines.dropFirst()).filter { $0.0.contains(#"@allow("unused-type""#) }.map {
            String($0.1.split(separator: " ")[1])
        }
    }

    func testChoicesThatAreMergedAsDjangoRESTFrameworkWritesThem() throws {
        let document = """
            openapi: 3.0.3
            paths:
              /kilns/:
                get:
                  operationId: kilns_list
                  responses: {200: {content: {application/json: {schema: {$ref: '#/components/schemas/Kiln'}}}}}
            components:
              schemas:
                Kiln:
                  properties:
                    fuel:
                      nullable: true
                      oneOf:
                        - $ref: '#/components/schemas/FuelEnum'
                        - $ref: '#/components/schemas/BlankEnum'
                        - $ref: '#/components/schemas/NullEnum'
                FuelEnum: {type: string, enum: [gas, wood]}
                BlankEnum: {enum: ['']}
                NullEnum: {enum: [null]}
            """
        XCTAssertEqual(try importCleanly(document), ["BlankEnum", "FuelEnum", "NullEnum"])
    }

    func testFormsAndDeprecationsAsFastAPIWritesThem() throws {
        let document = """
            openapi: 3.1.0
            paths:
              /glazes:
                post:
                  operationId: add_glaze
                  deprecated: true
                  requestBody: {content: {multipart/form-data: {schema: {$ref: '#/components/schemas/Body_add_glaze'}}}}
                  responses: {200: {content: {application/json: {schema: {$ref: '#/components/schemas/Glaze'}}}}}
            components:
              schemas:
                Body_add_glaze:
                  properties:
                    photo: {type: string, format: binary}
                    finish: {$ref: '#/components/schemas/Finish'}
                Finish: {enum: [matt, gloss]}
                Glaze: {properties: {cone: {type: integer, deprecated: true}}}
                Spare:
                  deprecated: true
                  properties:
                    inner: {deprecated: true, properties: {part: {$ref: '#/components/schemas/SparePart'}}}
                SparePart: {properties: {name: {type: string}}}
            """
        XCTAssertEqual(try importCleanly(document), ["BodyAddGlaze", "Spare", "SparePart"])
    }

    func testFamiliarNamesAndDottedKeys() throws {
        let document = """
            openapi: 3.1.0
            paths:
              /photos:
                post:
                  requestBody:
                    content:
                      application/json:
                        schema: {required: [new.photo], properties: {new.photo: {$ref: '#/components/schemas/Image'}}}
                  responses:
                    200:
                      content:
                        application/json:
                          schema: {required: [all.photos], properties: {all.photos: {$ref: '#/components/schemas/State'}}}
            components:
              schemas:
                Image: {required: [exif.kind], properties: {exif.kind: {const: still}, exif.width: {type: integer}}}
                Clip: {required: [exif.kind], properties: {exif.kind: {const: moving}}}
                State: {oneOf: [{$ref: '#/components/schemas/Image'}, {$ref: '#/components/schemas/Clip'}]}
            """
        XCTAssertEqual(try importCleanly(document), [])
    }

    func testADocumentWithoutOperationsNeedsNoAllowance() throws {
        XCTAssertEqual(try importCleanly("openapi: 3.1.0\ncomponents: {schemas: {Cone: {type: integer}}}"), [])
    }

    func testRealDocumentsHaveOnlyFindingsAboutTheirAPIs() throws {
        guard let paths = try OpenAPISamples.realDocuments() else { throw XCTSkip(OpenAPISamples.noDocuments) }
        for (path, option) in paths.flatMap({ [($0, "--mockable"), ($0, "--infer")] }) {
            let folder = try ScratchFolder()
            try folder.runSnow("import", path, "--output", "api", option, exits: 0)
            let ids = try JSONReport.entries(in: folder.runSnow("lint", "api", "--format", "json", exits: 0)).map(\.id)
            XCTAssertEqual(
                ids.filter(
                    ["unused-type", "unexplained-deprecation", "shadowed-type", "dotted-key", "unused-allow"].contains),
                [], path)
        }
    }
}
