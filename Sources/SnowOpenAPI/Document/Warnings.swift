import SnowSyntax

/// The kinds of warning of an import. Users' scripts match the raw values, so they never change.
package enum ImportWarning: String, CaseIterable, Sendable {
    /// Something has a looser type, such as `JSON` or `Data`, than the document gives it.
    case fallback = "import-fallback"
    /// The spec leaves out a detail that it cannot say.
    case omitted = "import-omitted"
    /// The document has a mistake, and the import made a choice.
    case mistake = "import-mistake"
}

/// Collects warnings, each once however often its place is reached.
final class Warnings {
    private struct Key: Hashable {
        let location: Location
        let message: String
    }

    private(set) var diagnostics: [Diagnostic] = []
    private var seen: Set<Key> = []

    func add(_ kind: ImportWarning, _ message: String, at node: Node) { add(kind, message, at: node.location) }

    func add(_ kind: ImportWarning, _ message: String, at location: Location) {
        guard seen.insert(Key(location: location, message: message)).inserted else { return }
        diagnostics.append(Diagnostic(id: kind.rawValue, severity: .warning, message: message, at: location))
    }
}

/// Why nothing could be imported.
package struct ImportFailure: Error {
    package let diagnostic: Diagnostic

    init(_ diagnostic: Diagnostic) { self.diagnostic = diagnostic }

    init(_ message: String, at location: Location, notes: [Diagnostic.Note] = []) {
        diagnostic = Diagnostic(id: "import-failed", severity: .error, message: message, at: location, notes: notes)
    }
}

/// Text from a document for a message: short, on one line and free of terminal controls.
func quote(_ text: String) -> String {
    let shown = text.unicodeScalars.prefix(100).map { StringLiteral.isInvisible($0) ? "\u{FFFD}" : $0 }
    return "'\(String(String.UnicodeScalarView(shown)))\(text.unicodeScalars.dropFirst(100).isEmpty ? "" : "…")'"
}
