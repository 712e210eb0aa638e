import SnowDriver
import SnowSemantics
import SnowSyntax

/// Each text is a file.
package func check(_ texts: String...) -> CheckedSpecs {
    CheckedSpecs(texts.enumerated().map { SyntaxTree(parsing: SourceFile(path: "/\($0).snow", text: $1)) })
}

/// Throws the checker's errors, if there are any.
package func api(_ text: String, path: String = "/0.snow") throws -> API {
    try api(of: [SourceFile(path: path, text: text)])
}

package func api(of files: [SourceFile]) throws -> API {
    try CheckedSpecs(files.map(SyntaxTree.init)).requireAPI()
}

extension SpecSet {
    /// For specs that have nothing to import.
    package func check() -> CheckedSpecs { CheckedSpecs(files.map(SyntaxTree.init)) }
}

extension CheckedSpecs {
    func requireAPI() throws -> API {
        guard let api else { throw RefusedSpec(diagnostics: diagnostics) }
        return api
    }
}

private struct RefusedSpec: Error, CustomStringConvertible {
    let diagnostics: [Diagnostic]

    var description: String {
        diagnostics.map { found in
            let file = found.location.file
            return "\(found.message), in: \(file.text(file.line(at: file.lineIndex(of: found.location.span.start))))"
        }.joined(separator: "\n")
    }
}
