import SnowSemantics
import SnowSync
import SnowSyntax
import SpecSupport
import XCTest

@testable import SnowOpenAPI

/// A folder of specs and its record, in memory.
struct Checkout {
    var files: [String: String]
    /// Specs of other modules, by name.
    var modules: [String: String] = [:]
    private(set) var base: ImportedSpec.Printed
    private var givenNames: [String: String] = [:]

    init(importing spec: ImportedSpec) {
        files = Dictionary(uniqueKeysWithValues: spec.files.map { ($0.name, $0.text) })
        base = spec.printed
    }

    /// `base` stands for an import.
    init(base: String, specs: [String: String]) { (self.base, files) = (Self.imported(base), specs) }

    static func imported(_ text: String) -> ImportedSpec.Printed {
        let checked = CheckedSpecs([SyntaxTree(parsing: SourceFile(path: "a.snow", text: text))])
        XCTAssertEqual(checked.diagnostics.map(\.message), [], text)
        return ImportedSpec.Printed(checked: checked, origins: [:])
    }

    var module: Module {
        var module = Modules(modules).module("App")
        module.trees = files.map { SyntaxTree(parsing: SourceFile(path: $0, text: $1)) }
        return module
    }

    var checked: CheckedSpecs { CheckedSpecs(ModuleGraph(module), recordsReferences: true) }

    var text: String { files.sorted(by: <).map(\.value).joined() }

    /// Returns the conflicts.
    @discardableResult
    mutating func sync(with document: ImportedSpec.Printed) throws -> [Diagnostic] {
        let module = module
        let sync = try SpecSync(
            base: base, givenNames: givenNames, document: document, specs: module,
            layout: .init(folder: ".", filesInFolder: Set(module.trees.map(\.file))))
        for change in sync.changes { files[change.path] = change.new?.text }
        (base, givenNames) = (document, sync.givenNames)
        return sync.diagnostics(inMergedSpecs: true)
    }
}

func importing(_ document: String) throws -> ImportedSpec {
    try ImportedSpec(importing: SourceFile(path: "api.json", text: document), options: .init(infers: true)) { _ in nil }
}

/// `base` and `document` stand for two imports. `specs` and `merged` are the user's one file, before and after. Each of
/// `conflicts` is the name that it is at, and a part of its message.
func assertMerge(
    base: String, document: String, specs: String? = nil, gives merged: String? = nil,
    conflicts: [(String, String)] = [],
    modules: [String: String] = [:], file: StaticString = #filePath, line: UInt = #line
) {
    var checkout = Checkout(base: base, specs: ["a.snow": specs ?? base])
    checkout.modules = modules
    do {
        let found = try checkout.sync(with: Checkout.imported(document))
        XCTAssertEqual(checkout.text, merged ?? specs ?? base, file: file, line: line)
        XCTAssertEqual(found.count, conflicts.count, "\(found.map(\.message))", file: file, line: line)
        for (finding, (start, message)) in zip(found, conflicts) {
            let place = finding.location
            XCTAssert(finding.message.contains(message), finding.message, file: file, line: line)
            XCTAssertEqual(place.file.text(place.span), start, file: file, line: line)
        }
        let before = checkout.files
        XCTAssertEqual(try checkout.sync(with: Checkout.imported(document)).map(\.message), [], file: file, line: line)
        XCTAssertEqual(checkout.files, before, file: file, line: line)
    } catch {
        XCTFail("\(error)", file: file, line: line)
    }
}
