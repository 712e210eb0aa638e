import TestSupport
import XCTest

/// Imports documents with the real executable, and gives the generated Swift to the compiler.
final class ImportedCodeTests: XCTestCase {
    private let awkward = """
        openapi: 3.1.0
        paths: {}
        components:
          schemas:
            Pet:
              discriminator: {propertyName: pet_type, mapping: {cat: '#/components/schemas/Cat'}}
              required: [pet_type]
              properties: {pet_type: {type: string}, self: {type: string, format: uri}}
              examples: [{pet_type: cat, lives: 9}, {pet_type: Pet, self: 'https://example.com/1'}]
            Cat: {allOf: [$ref: '#/components/schemas/Pet', properties: {lives: {type: integer}}]}
            Error:
              properties:
                Type: {enum: [a-b, a_b, '']}
                '+1': {type: integer, format: int64}
                day: {type: string, format: date}
                at: {type: string, format: date-time}
                created: {type: integer, format: unix-time}
                uuid: {type: string, format: uuid}
                cause: {$ref: '#/components/schemas/Error'}
                extra: {properties: {a: {type: string}}, additionalProperties: {type: integer}}
              examples:
                - {Type: a_b, '+1': 9007199254740993, day: 2020-02-11, at: '2020-02-11T09:30:00Z', created: 1581413400}
                - {uuid: 3fa85f64-5717-4562-b3fc-2c963f66afa6, cause: {Type: ''}, extra: {a: x, b: 1}}
            Account:
              anyOf:
                - {required: [id], properties: {id: {type: integer}}}
                - {required: [id, deleted], properties: {id: {type: integer}, deleted: {const: true}}}
              examples: [{id: 1}, {id: 1, deleted: true}]
            Value:
              anyOf:
                - type: string
                - type: integer
                - {required: [id], properties: {id: {type: integer}}}
                - {required: [id, name], properties: {id: {type: integer}, name: {type: string}}}
                - properties: {left: {type: boolean}}
                - properties: {right: {type: boolean}}
                - {type: array, items: {$ref: '#/components/schemas/Value'}}
              examples: [[a, 1, {id: 1}, {id: 1, name: n}, {right: true}, []]]
        """

    /// The Swift for a document, by file name.
    private func generate(from path: String, options: [String] = []) throws -> [String: String] {
        let folder = try ScratchFolder()
        for arguments in [
            ["import", path, "--output", "specs"] + options, ["lint", "specs"],
            ["generate", "specs", "--output", "swift"],
        ] {
            let result = try shell([Project.snow] + arguments, in: folder.path)
            XCTAssertEqual(result.status, 0, "\(path): \(result.transcript.suffix(2000))")
        }
        return try Dictionary(uniqueKeysWithValues: folder.list("swift").map { ($0, try folder.read("swift/\($0)")) })
    }

    /// Decodes and encodes each valid example with its generated model, and returns how many there were.
    private func assertExamplesSurvive(in path: String, python: String) throws -> Int {
        let folder = try ScratchFolder()
        let found = try shell([python, "\(Project.root)/Tests/Scripts/examples.py", path, folder.path(of: "api.json")])
        XCTAssertEqual(found.status, 0, found.transcript)
        let examples = found.output.split(separator: "\n")
        guard !examples.isEmpty else { return 0 }
        var files = try generate(from: folder.path(of: "api.json"))
        files["main.swift"] = """
            import Foundation
            let types: [any Codable.Type] = [\(examples.indices.map { "Example\($0).self" }.joined(separator: ", "))]
            for type in types {
                let value = try JSONDecoder().decode(type, from: Data(readLine()!.utf8))
                print(String(decoding: try JSONEncoder().encode(value), as: UTF8.self))
            }
            """
        let result = try SwiftCompiler.run(files, input: found.output)
        let encoded = result.output.split(separator: "\n")
        XCTAssertEqual(encoded.count, examples.count, "\(path): \(result.transcript)")
        func parsed(_ text: Substring) throws -> NSDictionary {
            NSDictionary(
                dictionary: try XCTUnwrap(JSONSerialization.jsonObject(with: Data(text.utf8)) as? [String: Any]))
        }
        for (example, output) in zip(examples, encoded) {
            XCTAssertEqual(try parsed(output), try parsed(example), path)
        }
        return examples.count
    }

    func testAwkwardExamplesSurvive() throws {
        guard let python = OpenAPISamples.python else { throw XCTSkip(OpenAPISamples.noPython) }
        let folder = try ScratchFolder(["api.yaml": awkward])
        XCTAssertEqual(try assertExamplesSurvive(in: folder.path(of: "api.yaml"), python: python), 7)
    }

    func testRealExamplesSurvive() throws {
        guard let python = OpenAPISamples.python else { throw XCTSkip(OpenAPISamples.noPython) }
        guard let paths = try OpenAPISamples.realDocuments() else { throw XCTSkip(OpenAPISamples.noDocuments) }
        let exemplified = try paths.filter {
            try readText(atPath: $0).range(of: #"examples?"?:"#, options: .regularExpression) != nil
        }
        XCTAssertGreaterThan(try exemplified.reduce(0) { try $0 + assertExamplesSurvive(in: $1, python: python) }, 0)
    }
}
