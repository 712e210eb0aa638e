import SnowOpenAPI
import SnowSemantics
import SnowSyntax
import XCTest

/// An import, with the checks that hold for every one: its files are formatted, and the checker accepts them.
struct Imported {
    let spec: ImportedSpec
    let api: API

    init(
        _ file: SourceFile, selection: ImportedSpec.Selection = .init(), options: ImportedSpec.Options = .init(),
        readFile: @escaping (String) -> [UInt8]?
    )
        throws
    {
        spec = try ImportedSpec(importing: file, selection: selection, options: options, readFile: readFile)
        let trees = spec.files.map { SyntaxTree(parsing: SourceFile(path: $0.name, text: $0.text)) }
        for tree in trees { XCTAssertEqual(tree.formatted, tree.file.text) }
        let checked = CheckedSpecs(trees)
        api = try XCTUnwrap(checked.api, "\(checked.diagnostics.map(\.message))")
    }

    init(
        _ text: String, files: [String: String] = [:], selection: ImportedSpec.Selection = .init(),
        options: ImportedSpec.Options = .init()
    ) throws {
        try self.init(SourceFile(path: "api/main.yaml", text: text), selection: selection, options: options) {
            files[$0].map { Array($0.utf8) }
        }
    }

    /// All files on one line.
    var text: String { oneLine(spec.files.map(\.text).joined()) }

    var warnings: [String] { spec.warnings.map { "\($0.location.position.line) \($0.id): \($0.message)" } }

    var endpointCount: Int { api.services.flatMap(\.endpoints).count }
}

func oneLine(_ text: String) -> String {
    text.split(whereSeparator: \.isWhitespace).joined(separator: " ").replacingOccurrences(of: "( ", with: "(")
        .replacingOccurrences(of: " )", with: ")")
}

func indented(_ text: String, by count: Int) -> String {
    text.split(separator: "\n").map { String(repeating: " ", count: count) + $0 }.joined(separator: "\n")
}

/// Each of `warnings` is a part of one warning, in order.
func assertImport(
    _ document: String, files: [String: String] = [:], options: ImportedSpec.Options = .init(), gives expected: String,
    warnings: [String] = [],
    file: StaticString = #filePath, line: UInt = #line
) {
    do {
        let imported = try Imported(document, files: files, options: options)
        XCTAssertEqual(imported.text, oneLine(expected), file: file, line: line)
        let matches =
            imported.warnings.count == warnings.count && zip(imported.warnings, warnings).allSatisfy { $0.contains($1) }
        XCTAssert(matches, "\(imported.warnings)", file: file, line: line)
    } catch {
        XCTFail("\((error as? ImportFailure)?.diagnostic.message ?? "\(error)")", file: file, line: line)
    }
}

/// `schemas` starts on line 4 of the document. `#/` stands for `#/components/schemas/`.
func assertSchemas(
    _ schemas: String, infers: Bool = false, give expected: String, warnings: [String] = [],
    file: StaticString = #filePath,
    line: UInt = #line
) {
    let body = indented(schemas.replacingOccurrences(of: "#/", with: "#/components/schemas/"), by: 4)
    assertImport(
        "openapi: 3.1.0\ncomponents:\n  schemas:\n" + body, options: .init(infers: infers), gives: expected,
        warnings: warnings, file: file, line: line)
}

/// One operation, `call`, which starts on line 6. `expected` is its endpoint and then the types.
func assertCall(
    _ route: String, _ operation: String, infers: Bool = false, gives expected: String,
    types: String = "", warnings: [String] = [], file: StaticString = #filePath, line: UInt = #line
) {
    let parts = route.split(separator: " ")
    assertImport(
        "openapi: 3.1.0\npaths:\n  \(parts[1]):\n    \(parts[0]):\n      operationId: call\n"
            + indented(operation, by: 6),
        options: .init(infers: infers), gives: "service DefaultAPI { \(expected) } \(types)", warnings: warnings,
        file: file, line: line)
}
