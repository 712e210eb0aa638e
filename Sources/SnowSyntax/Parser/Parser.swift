/// A recursive-descent parser with one function for each production of `grammar/snow.ebnf`.
///
/// After a mistake it stays quiet until the next member or list element, so that each mistake gets one error.
struct Parser {
    let file: SourceFile
    var lexer: Lexer
    /// The next token, not yet in `tokens`.
    private(set) var token: Token
    private(set) var tokens: [Token] = []
    private(set) var comments: [Comment] = []
    private(set) var diagnostics: [Diagnostic] = []
    private(set) var isTruncated = false
    var imports: [ImportSyntax] = []
    var keysLines: [KeysLineSyntax] = []
    var datesLines: [AttributeSyntax] = []

    /// The end of the last token taken.
    private(set) var lastEnd = 0
    /// The index in `comments` of the first comment before `token`.
    private var firstLeadingComment = 0
    /// Whether an error was reported since the start of the current member or list element.
    var isRecovering = false
    private var depth = 0
    /// How many `#if` lines have been reported whose `#endif` is still to come.
    var openConditions = 0

    /// Whether a declaration that is not indented ends the body that it is in. See `parse`.
    let trustsIndentation: Bool
    var foundUnclosedBody = false

    static func parse(_ file: SourceFile, trustsIndentation: Bool) -> SyntaxTree {
        (file.bytes + Lexer.padding).withUnsafeBufferPointer { buffer in
            var parser = Parser(file, Lexer(bytes: buffer.baseAddress!), trustsIndentation: trustsIndentation)
            let declarations = parser.parseFile()
            // A missing `}` shows only at the end of the file, with all that follows it nested by mistake. Reading
            // again by indentation finds the real place. Valid files never depend on their indentation.
            if parser.foundUnclosedBody, !trustsIndentation { return parse(file, trustsIndentation: true) }
            parser.finish()
            return SyntaxTree(parser, declarations: declarations)
        }
    }

    private init(_ file: SourceFile, _ lexer: Lexer, trustsIndentation: Bool) {
        self.file = file
        self.lexer = lexer
        self.trustsIndentation = trustsIndentation
        token = Token(kind: .endOfFile, span: Span(at: 0), triviaStart: 0, startsLine: true)
        if let error = file.encodingError {
            stop(with: error)
        } else if file.bytes.count > Limits.fileSize {
            stop(with: Diagnostic(.fileTooLarge, at: Location(file, Span(at: 0))))
        } else {
            // Specs have a token for about every four bytes.
            tokens.reserveCapacity(file.bytes.count / 3)
            token = self.lexer.next(comments: &comments)
        }
    }

    private mutating func finish() {
        tokens.append(token)
        guard let last = comments.last, last.kind == .block, !lexer.blockComment(at: last.span.start).isClosed else {
            return
        }
        // The comment swallowed whatever the parser went on to miss.
        diagnostics.removeAll { $0.location.span.start >= token.triviaStart }
        let opening = Span(last.span.start, last.span.start + 2)
        diagnostics.append(Diagnostic(.unterminatedComment, at: Location(file, opening)))
        isTruncated = true
    }

    // MARK: Tokens

    var text: String { lexer.text(token.span) }

    /// The token's text if it is an identifier. Back-ticks stay, so that a quoted word is never a keyword.
    var word: String? { token.kind == .identifier ? text : nil }

    func peek(beforePath: Bool = false) -> Token {
        var ahead = lexer
        var ignored: [Comment] = []
        return ahead.next(comments: &ignored, beforePath: beforePath)
    }

    func peekSecond() -> Token {
        var ahead = lexer
        var ignored: [Comment] = []
        _ = ahead.next(comments: &ignored)
        return ahead.next(comments: &ignored)
    }

    @discardableResult
    mutating func advance(beforePath: Bool = false) -> Span {
        guard token.kind != .endOfFile else { return token.span }
        let taken = take()
        token = lexer.next(comments: &comments, beforePath: beforePath)
        return taken
    }

    /// Takes a piece of a path, and returns whether the path goes on.
    mutating func advanceInPath() -> Bool {
        guard token.kind != .endOfFile else { return false }
        _ = take()
        let piece = lexer.nextInPath()
        token = piece ?? lexer.next(comments: &comments)
        return piece != nil
    }

    private mutating func take() -> Span {
        tokens.append(token)
        lastEnd = token.span.end
        firstLeadingComment = comments.count
        return token.span
    }

    mutating func consume(_ kind: Token.Kind) -> Bool {
        guard token.kind == kind else { return false }
        advance()
        return true
    }

    mutating func expect(_ kind: Token.Kind, _ description: @autoclosure () -> String) -> Bool {
        if consume(kind) { return true }
        reportExpected(description())
        return false
    }

    /// The current identifier as a name, without taking it.
    var name: Name {
        let isQuoted = lexer.bytes[token.span.start] == ASCII.backtick
        let inner = isQuoted ? Span(token.span.start + 1, token.span.end - 1) : token.span
        return Name(text: lexer.text(inner), span: token.span)
    }

    mutating func parseName(_ description: @autoclosure () -> String) -> Name? {
        guard token.kind == .identifier else {
            reportExpected(description())
            return nil
        }
        defer { advance() }
        return name
    }

    func span(from start: Int) -> Span { Span(start, lastEnd > start ? lastEnd : start) }

    /// Adds the `///` lines before the current token. One that trails a member is not about the next member.
    mutating func collectDocumentation(into preamble: inout Preamble) {
        while firstLeadingComment < comments.count {
            let comment = comments[firstLeadingComment]
            firstLeadingComment += 1
            guard comment.kind == .documentation, !comment.isTrailing else { continue }
            let start = comment.span.start + 3
            var end = comment.span.end
            while end > start, ASCII.isBlank(lexer.bytes[end - 1]) { end -= 1 }
            preamble.documentation.append(lexer.text(Span(min(start + lexer.blankLength(at: start), end), end)))
        }
    }

    // MARK: Errors

    /// Reports a mistake after which the parser has lost its way.
    mutating func fail(_ message: ErrorMessage, at span: Span, notes: [Diagnostic.Note] = [], fix: Fix? = nil) {
        if !isRecovering { report(message, at: span, notes: notes, fix: fix) }
        isRecovering = true
    }

    /// Reports a mistake whose meaning is clear, so that parsing goes on as if it were mended.
    mutating func report(_ message: ErrorMessage, at span: Span, notes: [Diagnostic.Note] = [], fix: Fix? = nil) {
        guard !isTruncated else { return }
        diagnostics.append(Diagnostic(message, at: Location(file, span), notes: notes, fix: fix))
        if diagnostics.count >= Limits.diagnostics {
            stop(with: Diagnostic(.tooManySyntaxErrors, at: Location(file, span)))
        }
    }

    /// Takes back the errors at or after `offset`, for one that covers them all.
    mutating func withdrawErrors(from offset: Int) {
        while !isTruncated, let last = diagnostics.last, last.location.span.start >= offset { diagnostics.removeLast() }
    }

    mutating func reportExpected(_ description: String, fix: Fix? = nil) {
        // What is missing belongs to the line before, unless the token in its place starts a member of its own.
        let isOnLaterLine = token.startsLine && !tokens.isEmpty
        let found = isOnLaterLine && token.kind != .endOfFile ? "the end of the line" : describeToken()
        fail(.expected(description, found: found), at: isOnLaterLine ? Span(at: lastEnd) : token.span, fix: fix)
    }

    mutating func reportUnexpected(inPlaceOf description: String, fix: Fix? = nil) {
        fail(.expected(description, found: describeToken()), at: token.span, fix: fix)
    }

    private func describeToken() -> String {
        switch token.kind {
        case .endOfFile: return "the end of the file"
        case .string: return "a string"
        case .unknown where lexer.bytes[token.span.start] >= 0x7F || lexer.bytes[token.span.start] < 0x20:
            let scalar = lexer.scalar(at: token.span.start)
            let code = "U+\(ASCII.hex(scalar.value, width: 4))"
            return StringLiteral.isInvisible(scalar) ? "the character \(code)" : "'\(text)' (\(code))"
        default: return "'\(text.prefix(40))'"
        }
    }

    /// Gives up on the file. What is left becomes the trivia of the last token, so no byte is lost.
    private mutating func stop(with diagnostic: Diagnostic) {
        guard !isTruncated else { return }
        diagnostics.append(diagnostic)
        isTruncated = true
        lexer.offset = file.bytes.count
        token = Token(kind: .endOfFile, span: Span(at: lexer.offset), triviaStart: lastEnd, startsLine: true)
    }

    /// Counts a level of nesting, which the caller ends with `leave`. Past the limit the rest of the file is skipped.
    mutating func enter() {
        depth += 1
        if depth > Limits.nesting { stop(with: Diagnostic(.nestedTooDeeply, at: Location(file, token.span))) }
    }

    mutating func leave() { depth -= 1 }

    // MARK: Lists

    /// Parses comma-separated elements after an opening bracket, through `closer`. Returns whether all were sound.
    mutating func parseList(until closer: Token.Kind, spelled: String, element: (inout Parser) -> Void) -> Bool {
        let wasRecovering = isRecovering
        var isSound = true
        while !consume(closer) {
            if leavesList {
                reportExpected("'\(spelled)'")
                return false
            }
            element(&self)
            if !isRecovering, token.kind != .comma, token.kind != closer {
                if leavesList { continue }
                if closer == .rightParenthesis, token.startsLine, token.kind == .at || isAtNextMember {
                    report(
                        .expected("','", found: "the end of the line"), at: Span(at: lastEnd),
                        fix: .insert(",", at: lastEnd))
                    continue
                }
                reportExpected("',' or '\(spelled)'")
            }
            if isRecovering {
                isSound = false
                guard skipElement(until: closer) else { return false }
                isRecovering = wasRecovering
            }
            _ = consume(.comma)
        }
        return isSound
    }

    /// Whether the token shows that a list lacks its closing bracket.
    var leavesList: Bool {
        if token.kind == .rightBrace || token.kind == .endOfFile { return true }
        guard token.startsLine else { return false }
        // In `model name: String`, the keyword is a parameter's label.
        return isAtRoute || (isAtFunction || declarationKind != nil) && peekSecond().kind != .colon
    }

    /// Skips to the comma or bracket that ends a list element, and returns whether there is one.
    private mutating func skipElement(until closer: Token.Kind) -> Bool {
        var open = 0
        while !leavesList, token.kind != .leftBrace {
            if open == 0, token.kind == .comma || token.kind == closer { return true }
            if token.kind == .leftParenthesis || token.kind == .leftBracket { open += 1 }
            if token.kind == .rightParenthesis || token.kind == .rightBracket {
                if open == 0 { return false }
                open -= 1
            }
            // Only parentheses are often spread over lines; elsewhere a new line is more likely a new member.
            if token.startsLine, closer != .rightParenthesis { return false }
            advance()
        }
        return false
    }

    /// Skips the rest of a broken member: to a line break or comma outside brackets, or to the body's own `}`.
    mutating func skipMember(startingAt start: Int) {
        var braces = 0
        var brackets = 0
        while token.kind != .endOfFile {
            if braces == 0, token.span.start > start {
                let isSeparator = brackets <= 0 && (token.kind == .comma || token.startsLine)
                if token.kind == .rightBrace || isSeparator || leavesList { return }
            }
            if token.kind == .leftBrace { braces += 1 }
            if token.kind == .rightBrace, braces > 0 { braces -= 1 }
            if token.kind == .leftParenthesis || token.kind == .leftBracket { brackets += 1 }
            if token.kind == .rightParenthesis || token.kind == .rightBracket { brackets -= 1 }
            advance()
        }
    }
}
