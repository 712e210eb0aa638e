extension Parser {
    /// Swift's words for the same things, which are mended rather than refused.
    private static let foreignKeywords: [String: DeclarationSyntax.Kind] = [
        "struct": .model, "class": .model, "protocol": .service, "typealias": .alias,
    ]
    private static let modifiers: Set<String> = [
        "public", "internal", "private", "fileprivate", "package", "open", "final", "indirect", "nonisolated",
        "mutating", "override", "required", "convenience", "lazy", "weak",
    ]
    /// What generated types conform to by themselves, and Snowdrop's `Service`.
    private static let knownConformances: Set<String> = [
        "Codable", "Decodable", "Encodable", "Equatable", "Hashable", "Sendable", "Identifiable", "CaseIterable",
        "Service",
    ]

    /// The kind of declaration that starts here: a keyword with a name on the same line.
    var declarationKind: DeclarationSyntax.Kind? {
        guard token.kind == .identifier, isFollowedByName, let word else { return nil }
        return DeclarationSyntax.Kind(rawValue: word) ?? Self.foreignKeywords[word]
    }

    var isFollowedByName: Bool {
        let next = peek()
        return next.kind == .identifier && !next.startsLine
    }

    mutating func parseFile() -> [DeclarationSyntax] {
        var declarations: [DeclarationSyntax] = []
        refuseDirectives()
        while token.kind != .endOfFile {
            isRecovering = false
            let start = token.span.start
            let preamble = parsePreamble()
            skipModifiers()
            if word == "keys", preamble.attributes.isEmpty {
                parseKeysLine()
            } else if word == "dates", preamble.attributes.isEmpty {
                parseDatesLine()
            } else if word == "import" {
                parseImport(after: preamble)
            } else if refuseSwiftDeclaration(in: nil, preamble, start: start) {
                // It has been skipped.
            } else if let kind = declarationKind ?? misspeltDeclarationKind() {
                if let declaration = parseDeclaration(kind, preamble, start: start) { declarations.append(declaration) }
            } else {
                reportStrayText()
                skipToDeclaration(after: start)
                refuseDirectives()
                continue
            }
            finishMember(startingAt: start)
        }
        return declarations
    }

    private mutating func reportStrayText() {
        if isAtRoute {
            fail(.misplaced("an endpoint", "must be inside a 'service'"), at: token.span)
        } else if let word, DeclarationSyntax.Kind(rawValue: word) != nil {
            advance()
            reportExpected("a name after '\(word)'")
        } else {
            reportUnexpected(inPlaceOf: "'model', 'enum', 'union', 'alias', 'extern' or 'service'")
        }
    }

    private mutating func skipToDeclaration(after start: Int) {
        repeat {
            skipMember(startingAt: max(start, token.span.start))
        } while token.kind != .endOfFile && declarationKind == nil && token.kind != .at
            && !Keywords.fileLines.contains(word ?? "") && directive == nil && !isAtModifier
    }

    /// Reads `modle Post {` as a model, so that uses of `Post` do not fail as well.
    private mutating func misspeltDeclarationKind() -> DeclarationSyntax.Kind? {
        guard let word, isFollowedByName,
            let keyword = nearestName(to: word, among: DeclarationSyntax.Kind.allCases.map(\.rawValue))
        else { return nil }
        report(
            .expected("'\(keyword)'", found: "'\(word)'"), at: token.span,
            fix: .replace(token.span, with: keyword, isSafe: false))
        return DeclarationSyntax.Kind(rawValue: keyword)
    }

    /// As in `public var` and `private(set) var`.
    private var isAtModifier: Bool {
        guard let word, Self.modifiers.contains(word) else { return false }
        return isFollowedByName || peek().kind == .leftParenthesis && lexer.text(peekSecond().span) == "set"
    }

    mutating func skipModifiers() {
        while isAtModifier {
            dropWord(because: "Snow chooses the modifiers, and 'snow.json' sets the access level")
        }
    }

    /// Skips a Swift keyword that stands before a name.
    mutating func dropWord(because reason: String) {
        let start = advance().start
        if token.kind == .leftParenthesis { skipGroup() }
        let span = span(from: start)
        let quoted = "'\(file.text(span).prefix(40))'"
        var end = span.end
        while lexer.blankLength(at: end) > 0 { end += lexer.blankLength(at: end) }
        report(.notWritten(quoted, because: reason), at: span, fix: .remove(Span(span.start, end), called: quoted))
    }

    private mutating func parseImport(after preamble: Preamble) {
        if let attribute = preamble.attributes.first {
            report(.misplaced("an attribute", "cannot stand before 'import'"), at: attribute.span)
        }
        let start = advance().start
        guard token.kind == .identifier, !token.startsLine else {
            return reportExpected("the name of a module after 'import'")
        }
        let line = ImportSyntax(module: name, span: Span(start, token.span.end))
        advance()
        // As in Swift's `import struct Models.Product`.
        if token.kind == .dot || token.kind == .identifier && !token.startsLine && peek().kind == .dot {
            return fail(.partialImport, at: line.span)
        }
        imports.append(line)
    }

    private mutating func parseKeysLine() {
        let start = advance().start
        guard token.kind == .identifier, !token.startsLine else {
            return reportExpected("a style such as 'snake_case' after 'keys'")
        }
        keysLines.append(KeysLineSyntax(style: name, span: Span(start, token.span.end)))
        advance()
    }

    private mutating func parseDatesLine() {
        let keyword = name
        advance()
        guard token.kind == .identifier || token.kind == .string, !token.startsLine else {
            return reportExpected(#"a format such as 'zone: "UTC"' after 'dates'"#)
        }
        var arguments = [parseArgument()]
        // A comma may also end the line, or come before a declaration.
        while !isRecovering, token.kind == .comma, peek().kind == .string || peekSecond().kind == .colon {
            advance()
            arguments.append(parseArgument())
        }
        datesLines.append(
            AttributeSyntax(
                name: keyword, arguments: arguments, isBroken: isRecovering, span: span(from: keyword.span.start)))
    }

    mutating func parseDeclaration(_ kind: DeclarationSyntax.Kind, _ preamble: Preamble, start: Int)
        -> DeclarationSyntax?
    {
        if Self.foreignKeywords[text] != nil {
            report(
                .spelled("'\(text)'", as: "'\(kind.rawValue)'"), at: token.span,
                fix: .replace(token.span, with: kind.rawValue))
        }
        let keyword = advance()
        guard let name = parseName("a name") else { return nil }
        var declaration = DeclarationSyntax(kind: kind, preamble: preamble, keyword: keyword, name: name, span: keyword)
        if token.kind == .leftAngle { declaration.genericParameters = parseGenericParameters(of: kind) }
        switch kind {
        case .external: break
        case .alias:
            declaration.type = expect(.equals, "'=' and a type") ? parseType() : missingType
        case .enumeration, .union:
            if token.kind == .colon, Self.knownConformances.contains(lexer.text(peek().span)) {
                skipConformances(after: .colon, of: kind)
            } else {
                if consume(.colon) { declaration.type = parseType() }
                skipConformances(after: .comma, of: kind)
            }
            parseBody(of: &declaration)
        case .model, .service:
            skipConformances(after: .colon, of: kind)
            if word == "where", !token.startsLine { refuseConstraint() }
            parseBody(of: &declaration)
        }
        declaration.span = span(from: start)
        return declaration
    }

    private mutating func parseGenericParameters(of kind: DeclarationSyntax.Kind) -> [Name] {
        let start = advance().start
        var names: [Name] = []
        if token.kind == .rightAngle { reportExpected("a generic parameter") }
        _ = parseList(until: .rightAngle, spelled: ">") { parser in
            if let name = parser.parseName("a generic parameter") { names.append(name) }
            if parser.token.kind == .colon { parser.refuseConstraint() }
        }
        if kind != .model { report(.misplaced("generic parameters", "are only for a model"), at: span(from: start)) }
        return names
    }

    private mutating func skipConformances(after separator: Token.Kind, of kind: DeclarationSyntax.Kind) {
        guard token.kind == separator, isFollowedByName || peek().kind == .at && !peek().startsLine else { return }
        let start = lastEnd
        let first = advance()
        while !token.startsLine, ![.leftBrace, .rightBrace, .endOfFile].contains(token.kind) { advance() }
        let names = file.text(span(from: first.end)).split { $0 == "," || $0 == "&" }.map {
            String($0.split(separator: " ").last ?? "")
        }
        let unknown = names.first { !Self.knownConformances.contains($0) }
        var message = ErrorMessage.needlessConformance
        if let unknown { message = kind == .model ? .inheritance(from: String(unknown.prefix(40))) : .ownConformance }
        report(
            message, at: span(from: first.start), fix: .remove(span(from: start), called: "it", isSafe: unknown == nil))
    }
}
