import SnowAnalysis
import SnowSyntax

extension SyntaxTree {
    /// The file in Snow's one style, with the line ends that it has now; `nil` if it has a syntax error.
    package var formatted: String? {
        guard diagnostics.isEmpty else { return nil }
        var style = Style(writer: TokenWriter(self))
        style.write(self)
        return style.writer.layout.render()
    }
}

/// Chooses the white space before each token. It has one function for each kind of node.
private struct Style {
    typealias Gap = TokenWriter.Gap

    var writer: TokenWriter

    mutating func write(_ tree: SyntaxTree) {
        var fileLines = tree.fileLines[...]
        var followsFileLine = false
        var declarations = tree.declarations[...]
        var followsBlock = false
        while writer.next.kind != .endOfFile {
            if fileLines.first?.start == writer.next.span.start {
                writeInline(fileLines.removeFirst(), after: .line(followsFileLine ? .asWritten : .always))
                (followsBlock, followsFileLine) = (true, true)
            } else {
                let declaration = declarations.removeFirst()
                let isBlock = declaration.body != nil
                write(declaration, after: .line(isBlock || followsBlock ? .always : .asWritten))
                (followsBlock, followsFileLine) = (isBlock, false)
            }
        }
        writer.take(after: .line(.asWritten))
    }

    private mutating func write(_ declaration: DeclarationSyntax, after gap: Gap) {
        let gap = write(declaration.preamble, after: gap, separator: .line(.never))
        guard let body = declaration.body else { return writeInline(declaration.span, after: gap) }
        writeInline(Span(declaration.span.start, body.start), after: gap)
        writer.take(after: .space)
        // Only a comment or a member makes the braces worth separate lines.
        if writer.next.kind == .rightBrace, !writer.hasCommentBeforeNext { return writer.take(after: .none) }
        writer.indent()
        var previous: MemberSyntax?
        for member in declaration.members {
            write(member, after: .line(previous.map { $0.isBlock || member.isBlock ? .always : .asWritten } ?? .never))
            previous = member
        }
        writer.take(after: .line(previous == nil ? .never : .asWritten), dedenting: true)
    }

    private mutating func write(_ member: MemberSyntax, after gap: Gap) {
        switch member {
        case .declaration(let declaration): write(declaration, after: gap)
        case .endpoint(let endpoint): write(endpoint, after: gap)
        case .field(let field): writeProperty(field.preamble, field.span, value: field.defaultValue, after: gap)
        case .enumCase(let enumCase): writeProperty(enumCase.preamble, enumCase.span, value: enumCase.value, after: gap)
        case .spread, .variant: writeProperty(member.preamble, member.span, value: nil, after: gap)
        }
    }

    /// A member or parameter whose attributes share its line if they fit.
    private mutating func writeProperty(_ preamble: Preamble, _ span: Span, value: Literal?, after gap: Gap) {
        writer.beginGroup()
        let gap = write(preamble, after: gap, separator: .softBreak(orSpace: true))
        writeInline(Span(span.start, value?.span.start ?? span.end), after: gap)
        if let value { write(value, after: .space) }
        writer.endGroup()
    }

    private mutating func write(_ endpoint: EndpointSyntax, after gap: Gap) {
        writer.take(after: write(endpoint.preamble, after: gap, separator: .line(.never)))
        writer.take(after: .space)
        while writer.next.span.start < endpoint.keyword.start { writer.take(after: writer.isAtComma ? .space : .none) }
        writeInline(endpoint.keyword.through(endpoint.name.span), after: .line(.never))
        writeList(endpoint.parameters, after: .none, mayBreak: true) { style, parameter, gap in
            style.writeProperty(parameter.preamble, parameter.span, value: parameter.defaultValue, after: gap)
        }
        if let result = endpoint.result { writeInline(result.span, after: .space) }
    }

    /// Returns the gap for the token after the attributes.
    private mutating func write(_ preamble: Preamble, after gap: Gap, separator: Gap) -> Gap {
        var gap = gap
        for attribute in preamble.attributes {
            writeInline(attribute.name.span, after: gap)
            if attribute.span.end > attribute.name.span.end {
                // A long argument that is alone gains nothing from a line of its own.
                writeList(attribute.arguments, after: .none, mayBreak: attribute.arguments.count > 1) {
                    $0.writeInline($1.span, after: $2)
                }
            }
            gap = separator
        }
        return gap
    }

    private mutating func write(_ literal: Literal, after gap: Gap) {
        switch literal.kind {
        case .array(let elements):
            writeList(elements, after: gap, mayBreak: true) { $0.write($1, after: $2) }
        case .dictionary(let pairs) where !pairs.isEmpty:
            // A bare word and a colon at the start of a line would read as the next field.
            let mayBreak = !pairs.contains { if case .word = $0.key.kind { true } else { false } }
            writeList(pairs, after: gap, mayBreak: mayBreak) { style, pair, gap in
                style.write(pair.key, after: gap)
                style.writer.take(after: .none)
                style.write(pair.value, after: .space)
            }
        default:
            writeInline(literal.span, after: gap)
        }
    }

    /// Brackets and what is between them: on one line, or else one element on each line.
    private mutating func writeList<Element>(
        _ elements: [Element], after gap: Gap, mayBreak: Bool, element write: (inout Style, Element, Gap) -> Void
    ) {
        let mayBreak = mayBreak && !elements.isEmpty
        let edge: Gap = mayBreak ? .softBreak(orSpace: false) : .none
        let separator: Gap = mayBreak ? .softBreak(orSpace: true) : .space
        writer.beginGroup()
        writer.take(after: gap)
        if mayBreak { writer.indent() }
        for (index, element) in elements.enumerated() { write(&self, element, index == 0 ? edge : separator) }
        writer.take(after: edge, dedenting: mayBreak)
        writer.endGroup()
    }

    /// The tokens from the next one to the end of `span`, on one line.
    private mutating func writeInline(_ span: Span, after gap: Gap) {
        writer.take(after: gap)
        while writer.next.span.start < span.end { writer.take(after: inlineGap) }
    }

    private var inlineGap: Gap {
        let next = writer.next.kind
        switch writer.previousKind {
        case .at, .dot, .ellipsis, .leftBracket, .leftAngle: return .none
        default: break
        }
        if next == .dot, writer.isAtComma || writer.previousKind == .colon { return .space }
        return TokenWriter.attachesToPrevious(next) || next == .ellipsis ? .none : .space
    }
}
