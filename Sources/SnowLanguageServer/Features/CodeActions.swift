import SnowJSON
import SnowLint
import SnowSemantics
import SnowSyntax

/// The fixes of the parser, the checker and the lint rules, as an editor's quick fixes.
struct CodeActions {
    private static let quickFix = "quickfix"
    private static let fixAll = "source.fixAll.snow"
    static let kinds = [quickFix, fixAll]

    let source: Source
    let analysis: Analysis
    let client: ClientCapabilities

    /// Fixing the whole file takes several checks, so it is offered only to a client that asks for it by kind.
    func all(in span: Span, only kinds: [String]?) -> [JSONValue] {
        func isAskedFor(_ kind: String) -> Bool { (kinds ?? []).contains { kind == $0 || kind.hasPrefix($0 + ".") } }
        var actions: [JSONValue] = []
        if kinds == nil || isAskedFor(Self.quickFix) {
            let nearby = analysis.diagnostics.filter {
                $0.location.file === source.file && $0.location.span.start <= span.end
                    && span.start <= $0.location.span.end
            }
            actions += nearby.prefix(Limits.diagnostics).compactMap(quickFix)
        }
        if isAskedFor(Self.fixAll), let action = fixAll() { actions.append(action) }
        return actions
    }

    private func quickFix(for diagnostic: Diagnostic) -> JSONValue? {
        guard let fix = diagnostic.fix else { return nil }
        return .object([
            "title": .string(fix.message.prefix(1).uppercased() + fix.message.dropFirst()),
            "kind": .string(Self.quickFix), "isPreferred": .bool(fix.isSafe),
            "diagnostics": .array([analysis.json(of: diagnostic, in: source, client: client)]),
            "edit": workspaceEdit([FileEdits(source: source, edits: fix.edits(for: source.file))]),
        ])
    }

    /// What `snow lint --fix` would do to this file.
    private func fixAll() -> JSONValue? {
        let loop = FixLoop(files: [source.file]) { files in
            analysis.findings(in: analysis.checked(after: [source.file: SyntaxTree(parsing: files[0])]))
        }
        guard loop.fixCount > 0 else { return nil }
        return .object([
            "title": .string("Apply all safe fixes"), "kind": .string(Self.fixAll),
            "edit": workspaceEdit([FileEdits(source: source, edits: source.edits(toBecome: loop.files[0].text))]),
        ])
    }
}
