import SnowSyntax

extension EndpointChecker {
    mutating func checkRoute(_ route: RouteSyntax) -> Endpoint.Target? {
        bindPlaceholders(of: route)
        if case .placeholder(let placeholder)? = route.pieces.first {
            isWholeURL = route.pieces.count == 1 && !placeholder.allowsSlashes
            guard isWholeURL else {
                checker.report(
                    .leadingPlaceholder, at: placeholder.span,
                    fix: .insert("/", at: placeholder.span.start, isSafe: false))
                return nil
            }
            if let url = attributes[.url] { checker.report(.baseOfWholeURL, at: url.span) }
            return .wholeURL(parameter: placeholder.name.text)
        }

        var pieces: [Endpoint.PathPiece] = []
        var query: String?
        for piece in route.pieces {
            switch piece {
            case .placeholder(let placeholder):
                if query != nil { checker.report(.placeholderInQuery(placeholder.name.text), at: placeholder.span) }
                pieces.append(.placeholder(parameter: placeholder.name.text, allowsSlashes: placeholder.allowsSlashes))
            case .text(let written, let span):
                var text = encode(written, at: span)
                if query != nil { continue }
                if let mark = text.utf8.firstIndex(of: ASCII.questionMark) {
                    query = String(text[text.utf8.index(after: mark)...])
                    text = String(text[..<mark])
                }
                if text.utf8.contains(where: { $0 == ASCII.dot || $0 == ASCII.percent }) {
                    checkSegments(of: text, at: span, endsPath: query != nil || span.end == route.pathSpan.end)
                }
                if !text.isEmpty { pieces.append(.text(text)) }
            }
        }
        return .path(pieces, fixedQuery: query == "" ? nil : query)
    }

    private mutating func bindPlaceholders(of route: RouteSyntax) {
        var unbound: [PlaceholderSyntax] = []
        var parameters: [String: Span] = [:]
        var isInQuery = false
        for piece in route.pieces {
            guard case .placeholder(let placeholder) = piece else {
                if case .text(let text, _) = piece, text.utf8.contains(ASCII.questionMark) { isInQuery = true }
                continue
            }
            let name = placeholder.name
            if isInQuery {
                excusedParameters.insert(name.text)
                continue
            }
            if parameters.isEmpty {
                for parameter in syntax.parameters { parameters[parameter.name.text] = parameter.name.span }
            }
            if let span = parameters[name.text] {
                checker.refer(name.span, to: Location(checker.file, span))
            } else if placeholders[name.text] == nil {
                unbound.append(placeholder)
            }
            if let other = placeholders[name.text] {
                if other.allowsSlashes != placeholder.allowsSlashes
                    || other.defaultValue != nil && placeholder.defaultValue != nil
                {
                    checker.report(
                        .conflictingPlaceholder(name.text), at: placeholder.span,
                        notes: [.theOther(at: Location(checker.file, other.span))])
                }
                if other.defaultValue != nil { continue }
            }
            placeholders[name.text] = placeholder
        }
        guard !unbound.isEmpty, !syntax.isIncomplete else { return }
        var spare = syntax.parameters.filter {
            placeholders[$0.name.text] == nil && $0.preamble.attributes.isEmpty && $0.name.text != "body"
        }
        for name in unbound.map(\.name) {
            let labelled = spare.count > 100 ? nil : spare.first { $0.label?.text == name.text }
            let meant =
                labelled?.name.text ?? checker.suggest(name.text, among: spare.map(\.name.text))
                ?? (spare.count == 1 ? spare[0].name.text : nil)
            let hint =
                labelled == nil ? [] : [Diagnostic.Note("a placeholder takes the parameter's name, not its label")]
            checker.report(
                .unboundPlaceholder(name.text, function: syntax.name.text), at: name.span, suggesting: meant,
                notes: hint)
            guard let meant else { continue }
            excusedParameters.insert(meant)
            spare.removeAll { $0.name.text == meant }
        }
    }

    /// Literal text is sent as written. What a URL cannot hold as it is, such as `é` or `[`, is percent-encoded.
    private func encode(_ text: String, at span: Span) -> String {
        var copy = text
        if copy.withUTF8(Self.isPlain) { return text }
        let written = Array(checker.file.bytes[span.start..<span.end])
        if let offset = written.firstIndex(where: {
            "#>}\\".utf8.contains($0)
        }) {
            let position = Span(span.start + offset, span.start + offset + 1)
            checker.report(.reservedInPath(written[offset]), at: position)
        } else if let offset = TextForm.firstBadEscape(in: written) {
            let position = Span(span.start + offset, span.start + offset + 1)
            checker.report(.badEscape, at: position, fix: .replace(position, with: "%25", isSafe: false))
        }
        return PercentEncoding.encoded(text, keeping: TextForm.isURLCharacter)
    }

    private static func isPlain(_ buffer: UnsafeBufferPointer<UInt8>) -> Bool {
        var index = 0
        while index < buffer.count, TextForm.isURLCharacter(buffer[index]), buffer[index] != ASCII.percent {
            index += 1
        }
        return index == buffer.count
    }

    /// Clients and servers resolve dot segments, so such a route would not be sent as written.
    private func checkSegments(of text: String, at span: Span, endsPath: Bool) {
        let segments = text.split(separator: "/", omittingEmptySubsequences: false).dropFirst().dropLast(
            endsPath ? 0 : 1)
        if let segment = segments.first(where: {
            [".", "..", "%2e", "%2e%2e", ".%2e", "%2e."].contains($0.lowercased())
        }) {
            checker.report(.dotSegment(String(segment)), at: span)
        }
    }

    /// Checks a path parameter's type, and returns its default.
    func checkPathParameter(
        _ parameter: ParameterSyntax, _ symbol: Symbol, _ type: TypeUse, in placeholder: PlaceholderSyntax
    ) -> Value? {
        if let misplaced = parameter.defaultValue, !type.resolved.isOptional {
            let move = [
                Fix.Edit(Span(at: placeholder.span.end - 1), "=" + checker.file.text(misplaced.span)),
                Fix.Edit(Span(parameter.type.span.end, misplaced.span.end), ""),
            ]
            let isMovable =
                placeholder.defaultValue == nil && checker.file.bytes[placeholder.span.end - 1] == ASCII.greaterThan
            let fix = isMovable ? Fix("move it into the placeholder", edits: move, isSafe: true) : nil
            checker.report(.pathDefaultOnParameter(symbol.name), at: misplaced.span, fix: fix)
        }
        let problem: ErrorMessage? =
            if type.resolved.isOptional {
                .optionalPathParameter(symbol.name)
            } else if isWholeURL {
                type.resolved == .scalar(.url) ? nil : .wholeURLType(symbol.name, checker.describe(type.written))
            } else if layout(of: type.resolved) != .single || type.resolved == .scalar(.data) {
                .unsuitableType(
                    checker.describe(type.written), for: "a path parameter",
                    takes: "one string, number, Bool, date or enum")
            } else {
                nil
            }
        if let problem {
            checker.report(
                problem, at: parameter.type.span, notes: [checker.note("the placeholder is here", at: placeholder.span)]
            )
            return nil
        }
        guard let literal = placeholder.defaultValue, let value = checker.checkValue(literal, as: type, of: symbol)
        else { return nil }
        if case .string(let text) = checker.rawValue(of: value, type.resolved) {
            let segments =
                placeholder.allowsSlashes ? text.split(separator: "/", omittingEmptySubsequences: false) : [text[...]]
            if segments.contains(where: { $0.isEmpty || $0 == "." || $0 == ".." }) {
                checker.report(.changesPath(text), at: literal.span)
            }
            if isWholeURL, URLText(text)?.isWeb != true { checker.report(.invalidBaseURL(text), at: literal.span) }
        }
        return value
    }
}
