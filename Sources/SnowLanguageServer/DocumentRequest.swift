import SnowFormat
import SnowJSON
import SnowSyntax

/// A request about one document, with all that its answer needs.
struct DocumentRequest {
    enum Method: String {
        case codeAction = "textDocument/codeAction"
        case completion = "textDocument/completion"
        case definition = "textDocument/definition"
        case documentHighlight = "textDocument/documentHighlight"
        case documentSymbol = "textDocument/documentSymbol"
        case foldingRange = "textDocument/foldingRange"
        case formatting = "textDocument/formatting"
        case hover = "textDocument/hover"
        case prepareRename = "textDocument/prepareRename"
        case references = "textDocument/references"
        case rename = "textDocument/rename"
        case semanticTokens = "textDocument/semanticTokens/full"
    }

    static let capabilities = JSONValue.object([
        "positionEncoding": .string("utf-16"),
        // A `change` of 2 asks for edits rather than the whole text.
        "textDocumentSync": .object(["openClose": .bool(true), "change": .int(2), "save": .bool(true)]),
        "codeActionProvider": .object(["codeActionKinds": .array(CodeActions.kinds.map(JSONValue.string))]),
        "completionProvider": .object(["triggerCharacters": .array(["@", ".", "<"].map(JSONValue.string))]),
        "definitionProvider": .bool(true),
        "documentFormattingProvider": .bool(true),
        "documentHighlightProvider": .bool(true),
        "documentSymbolProvider": .bool(true),
        "foldingRangeProvider": .bool(true),
        "hoverProvider": .bool(true),
        "referencesProvider": .bool(true),
        "renameProvider": .object(["prepareProvider": .bool(true)]),
        "semanticTokensProvider": .object(["legend": SemanticTokens.legend, "full": .bool(true)]),
    ])

    let params: JSONValue
    let source: Source
    let analysis: Analysis
    let workspace: Workspace
    let client: ClientCapabilities

    func answer(_ method: Method) throws(ResponseError) -> JSONValue {
        switch method {
        case .codeAction:
            let span = Span(try offset("range.start"), try offset("range.end"))
            let kinds = params[path: "context.only"]?.elements?.compactMap(\.string)
            return .array(CodeActions(source: source, analysis: analysis, client: client).all(in: span, only: kinds))
        case .completion:
            let cursor = Cursor(at: try offset(), in: source)
            let completions = Completer(cursor: cursor, analysis: analysis).completions()
            let range = source.range(cursor.typed)
            return .array(completions.map { $0.json(replacing: range, client: client) })
        case .definition:
            if let entity = try target()?.entity { return location(entity.location) ?? .null }
            let specs = analysis.module(at: try offset(), in: source)?.specs
            return specs.map { .array($0.map { $0.location(Span(at: 0)) }) } ?? .null
        case .documentHighlight:
            guard let entity = try target()?.entity else { return .null }
            let here = analysis.occurrences(of: entity).filter { $0.file === source.file }
            return .array(here.map { .object(["range": source.range($0.span)]) })
        case .documentSymbol:
            return .array(client.nestsSymbols ? Outline(source: source).nested : Outline(source: source).flat)
        case .foldingRange:
            return .array(Folding(source: source).ranges)
        case .formatting:
            guard let formatted = source.tree.formatted else { return .null }
            return .array(source.edits(toBecome: formatted).map(source.textEdit))
        case .hover:
            guard let hover = Hover(at: try offset(), in: source, analysis) else { return .null }
            let contents = hover.markup.json(asMarkdown: client.showsMarkdownInHover)
            return .object(["contents": contents, "range": source.range(hover.span)])
        case .prepareRename:
            guard let (entity, span) = try target() else { return .null }
            return .object(["range": source.range(span), "placeholder": .string(entity.name.text)])
        case .references:
            guard let entity = try target()?.entity else { return .null }
            let includesDeclaration = params[path: "context.includeDeclaration"]?.bool ?? true
            var seen: Set<Location> = includesDeclaration ? [] : [entity.location]
            return .array(
                users(of: entity).flatMap { user in
                    user.occurrences(of: entity).filter { seen.insert($0).inserted }
                        .compactMap { user.source(of: $0.file)?.location($0.span) }
                })
        case .rename:
            let newName = try params.require("newName", \.string)
            guard let entity = try target()?.entity else {
                throw ResponseError(.requestFailed, "only a name that a spec declares can be renamed")
            }
            return workspaceEdit(try Rename(entity, to: newName, in: users(of: entity)).edits())
        case .semanticTokens:
            let numbers = SemanticTokens(source: source, analysis: analysis).encoded
            return .object(["data": .array(numbers.map(JSONValue.int))])
        }
    }

    private func offset(_ path: String = "position") throws(ResponseError) -> Int {
        source.offset(of: try params.require(path, TextPosition.init))
    }

    private func target() throws(ResponseError) -> (entity: Entity, span: Span)? {
        analysis.entity(at: try offset(), in: source)
    }

    /// The targets in which `entity` may be named. Services are not imported.
    private func users(of entity: Entity) -> [Analysis] {
        let isInService = sequence(first: entity, next: \.parent).contains { $0.declaration?.kind == .service }
        guard !isInService, let home = analysis.source(of: entity.file) else { return [analysis] }
        return workspace.analyses(thatSee: home)
    }

    private func location(_ location: Location) -> JSONValue? {
        analysis.source(of: location.file)?.location(location.span)
    }
}
