extension Parser {
    mutating func parsePreamble() -> Preamble {
        var preamble = Preamble()
        collectDocumentation(into: &preamble)
        while token.kind == .at || directive != nil {
            if token.kind != .at {
                refuseDirectives()
            } else if !refuseAvailability() {
                guard let attribute = parseAttribute() else { break }
                preamble.attributes.append(attribute)
            }
            // What follows on the next line is still worth reading.
            if token.startsLine, token.kind == .identifier || token.kind == .at { isRecovering = false }
            collectDocumentation(into: &preamble)
        }
        return preamble
    }

    private mutating func parseAttribute() -> AttributeSyntax? {
        let start = advance().start
        guard token.kind == .identifier, token.span.start == lastEnd else {
            fail(.expected("an attribute name", found: "'@' alone"), at: span(from: start))
            return nil
        }
        let name = name
        advance()
        var arguments: [AttributeSyntax.Argument] = []
        var isSound = true
        if token.kind == .leftParenthesis {
            if token.span.start > lastEnd {
                report(
                    .detachedArguments, at: token.span,
                    fix: .remove(Span(lastEnd, token.span.start), called: "the space"))
            }
            advance()
            isSound = parseList(until: .rightParenthesis, spelled: ")") { arguments.append($0.parseArgument()) }
        }
        return AttributeSyntax(name: name, arguments: arguments, isBroken: !isSound, span: span(from: start))
    }

    mutating func parseArgument() -> AttributeSyntax.Argument {
        let start = token.span.start
        var label: Name?
        if token.kind == .identifier, peek().kind == .colon {
            label = name
            advance()
            advance()
        }
        let value = parseArgumentValue()
        return AttributeSyntax.Argument(label: label, value: value, span: span(from: start))
    }

    private mutating func parseArgumentValue() -> AttributeSyntax.Value {
        if isAtCall {
            let name = name
            advance()
            advance()
            let argument = parseLiteral()
            advance()
            return .call(name, argument, span(from: name.span.start))
        }
        if isAtTypeArgument { return .type(parseType()) }
        let literal = parseLiteral()
        guard token.kind == .ellipsis || token.kind == .halfOpenRange else { return .literal(literal) }
        let range = token
        advance()
        let end = parseLiteral()
        if range.kind == .halfOpenRange, case .number(let number) = end.kind, let limit = number.int64, limit > 0 {
            let right = "...\(limit - 1)"
            fail(
                .spelled("a range", as: "with '...'"), at: range.span,
                fix: .replace(range.span.through(end.span), with: right))
        } else if range.kind == .halfOpenRange {
            fail(.spelled("a range", as: "with '...'"), at: range.span)
        }
        return .range(literal, end)
    }

    /// Whether `name("text")` comes next. Anything else with parentheses is left to the parser of types to explain.
    private var isAtCall: Bool {
        var ahead = lexer
        var ignored: [Comment] = []
        guard token.kind == .identifier, ahead.next(comments: &ignored).kind == .leftParenthesis else { return false }
        return ahead.next(comments: &ignored).kind == .string
            && ahead.next(comments: &ignored).kind == .rightParenthesis
    }

    /// `[Problem]` is a type and `["a"]` a literal: the first token after the brackets decides.
    private var isAtTypeArgument: Bool {
        var ahead = lexer
        var first = token
        var ignored: [Comment] = []
        while first.kind == .leftBracket { first = ahead.next(comments: &ignored) }
        return first.kind == .identifier && !Keywords.literals.contains(lexer.text(first.span))
    }
}
