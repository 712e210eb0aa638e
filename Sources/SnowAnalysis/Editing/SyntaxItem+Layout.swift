import SnowSyntax

extension SyntaxTree {
    /// The first token that ends after `offset`.
    func token(after offset: Int) -> Token { tokens.first(endingAfter: offset) ?? tokens[tokens.count - 1] }

    package func tokens(in span: Span) -> ArraySlice<Token> {
        let first = partitionPoint(upTo: tokens.count) { tokens[$0].span.start >= span.start }
        return tokens[first...].prefix { $0.span.start < span.end }
    }

    func comments(in span: Span) -> ArraySlice<Comment> {
        let first = partitionPoint(upTo: comments.count) { comments[$0].span.start >= span.start }
        return comments[first...].prefix { $0.span.start < span.end }
    }

    /// The end of the comments that run from `offset` to the end of its line; `offset` itself if there are none, or if
    /// a token follows on that line.
    func pastTrailingComments(_ offset: Int) -> Int {
        let next = token(after: offset)
        guard next.startsLine || next.kind == .endOfFile else { return offset }
        return comments(in: Span(offset, next.span.start)).prefix(while: \.isTrailing).last?.span.end ?? offset
    }
}

extension SourceFile {
    /// The white space, with any line breaks, that starts at `offset`.
    func space(after offset: Int) -> Span {
        Span(offset, offset + bytes[offset...].prefix { $0 <= ASCII.space }.count)
    }

    func space(before offset: Int) -> Span {
        Span(offset - bytes[..<offset].reversed().prefix { $0 <= ASCII.space }.count, offset)
    }

    func lineBreaks(in span: Span) -> Int { lineIndex(of: span.end) - lineIndex(of: span.start) }
}

/// Where an item's parts lie in the text.
extension SyntaxItem {
    private static let indentationStep = "    "

    private var firstToken: Token { tree.token(after: span.start) }

    var startsLine: Bool { firstToken.startsLine }

    /// Where the first token after its attributes starts: at `id` in `@key("_id") id: Int`.
    package var offsetAfterAttributes: Int {
        preamble.attributes.last.map { tree.token(after: $0.span.end).span.start } ?? span.start
    }

    /// The indentation of its first line. If it shares that line, the indentation that it would have on its own.
    package var indentation: String {
        guard let parent else { return "" }
        guard startsLine else { return parent.innerIndentation }
        let start = file.lineStarts[file.lineIndex(of: span.start)]
        return String(decoding: file.bytes[start...].prefix(while: ASCII.isBlank), as: UTF8.self)
    }

    var innerIndentation: String {
        if let first = children.first, first.startsLine { return first.indentation }
        return parent == nil ? "" : indentation + Self.indentationStep
    }

    var documentationComments: [Comment] {
        guard !preamble.documentation.isEmpty else { return [] }
        return tree.comments(in: Span(firstToken.triviaStart, endpoint?.keyword.start ?? offsetAfterAttributes))
            .filter { $0.kind == .documentation && !$0.isTrailing }
    }

    var comma: Span? {
        let next = tree.token(after: span.end)
        return next.kind == .comma ? next.span : nil
    }

    /// `span`, widened to include the doc comment before it and the comma after it.
    package var fullSpan: Span {
        Span(min(documentationComments.first?.span.start ?? span.start, span.start), comma?.end ?? span.end)
    }

    /// Whether a plain comment stands in it, just above it, or after it on its line.
    package var hasComments: Bool {
        let fullSpan = fullSpan
        if let above = tree.comments(in: Span(firstToken.triviaStart, fullSpan.start)).last,
            file.lineBreaks(in: Span(above.span.end, fullSpan.start)) <= (above.isTrailing ? 0 : 1)
        {
            return true
        }
        return tree.comments(in: Span(fullSpan.start, tree.pastTrailingComments(fullSpan.end)))
            .contains { $0.kind != .documentation || $0.isTrailing }
    }

    var isBlock: Bool { if case .member(let member) = node { member.isBlock } else { false } }
}

extension MemberSyntax {
    /// Whether blank lines set it apart from its neighbours.
    package var isBlock: Bool {
        switch self {
        case .endpoint: true
        case .declaration(let declaration): declaration.body != nil
        default: false
        }
    }
}
