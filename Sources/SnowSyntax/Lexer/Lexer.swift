/// Splits bytes into tokens on demand, since only the parser knows where a path starts.
///
/// It is a small value, so a copy serves for looking ahead. Literals are only delimited here: the parser decodes them.
struct Lexer {
    /// Followed by enough zeros to look ahead without a bounds check. The text itself holds no NUL.
    let bytes: UnsafePointer<UInt8>
    var offset = 0

    static let padding = [UInt8](repeating: 0, count: 4)

    /// The next token outside a path. With `beforePath`, a slash starts a path unless it clearly starts a comment.
    mutating func next(comments: inout [Comment], beforePath: Bool = false) -> Token {
        let triviaStart = offset
        let startsLine = skipTrivia(comments: &comments, beforePath: beforePath)
        let start = offset
        let kind =
            beforePath && !startsLine || beforePath && bytes[offset] == ASCII.slash ? scanPathPiece() : scanToken()
        return Token(kind: kind, span: Span(start, offset), triviaStart: triviaStart, startsLine: startsLine)
    }

    /// The next piece of a path, or `nil` at the white space that ends it.
    mutating func nextInPath() -> Token? {
        guard !endsPath(at: offset) else { return nil }
        let start = offset
        let kind = scanPathPiece()
        return Token(kind: kind, span: Span(start, offset), triviaStart: start, startsLine: false)
    }

    private func endsPath(at position: Int) -> Bool {
        let byte = bytes[position]
        return byte <= ASCII.space && (byte == 0 || ASCII.isLineBreak(byte) || blankLength(at: position) > 0)
            || byte >= 0x80 && blankLength(at: position) > 0
    }

    private mutating func scanPathPiece() -> Token.Kind {
        let start = offset
        while !endsPath(at: offset) {
            let byte = bytes[offset]
            let isColonPlaceholder =
                byte == ASCII.colon && offset > 0 && bytes[offset - 1] == ASCII.slash
                && ASCII.isLetter(bytes[offset + 1])
            if byte == ASCII.lessThan || byte == ASCII.leftBrace || isColonPlaceholder { break }
            if byte == ASCII.rightBrace, offset == start || endsPath(at: offset + 1) { break }
            offset += 1
        }
        return offset > start ? .pathText : scanToken()
    }

    /// Returns whether the next token is the first of its line.
    private mutating func skipTrivia(comments: inout [Comment], beforePath: Bool) -> Bool {
        var startsLine = offset == 0
        while true {
            let byte = bytes[offset]
            if byte == 0x20 {
                offset += 1
            } else if ASCII.isLineBreak(byte) {
                startsLine = true
                offset += 1
            } else if byte == ASCII.slash, bytes[offset + 1] == ASCII.slash || bytes[offset + 1] == ASCII.star {
                if beforePath, !startsLine, !endsPath(at: offset + 2), bytes[offset + 2] != ASCII.slash,
                    bytes[offset + 1] == ASCII.slash
                {
                    return false
                }
                let start = offset
                let isTrailing = !startsLine
                let kind = bytes[offset + 1] == ASCII.star ? skipBlockComment(&startsLine) : skipLineComment()
                comments.append(Comment(kind: kind, span: Span(start, offset), isTrailing: isTrailing))
            } else {
                let length = blankLength(at: offset)
                if length == 0 { return startsLine }
                offset += length
            }
        }
    }

    private mutating func skipLineComment() -> Comment.Kind {
        let isDocumentation = bytes[offset + 2] == ASCII.slash && bytes[offset + 3] != ASCII.slash
        while bytes[offset] != 0, !ASCII.isLineBreak(bytes[offset]) { offset += 1 }
        return isDocumentation ? .documentation : .line
    }

    private mutating func skipBlockComment(_ startsLine: inout Bool) -> Comment.Kind {
        let comment = blockComment(at: offset)
        offset = comment.end
        startsLine = startsLine || comment.spansLines
        return .block
    }

    func blockComment(at start: Int) -> (end: Int, isClosed: Bool, spansLines: Bool) {
        var position = start + 2
        var depth = 1
        var spansLines = false
        while depth > 0, bytes[position] != 0 {
            let opens = bytes[position] == ASCII.slash && bytes[position + 1] == ASCII.star
            let closes = bytes[position] == ASCII.star && bytes[position + 1] == ASCII.slash
            if ASCII.isLineBreak(bytes[position]) { spansLines = true }
            depth += opens ? 1 : closes ? -1 : 0
            position += opens || closes ? 2 : 1
        }
        return (position, depth == 0, spansLines)
    }

    /// The length of the white space character at `position`, other than a line break; otherwise 0.
    func blankLength(at position: Int) -> Int {
        let byte = bytes[position]
        if byte < 0x80 { return ASCII.isBlank(byte) || byte == 0x0B || byte == 0x0C ? 1 : 0 }
        guard byte >= 0xC0 else { return 0 }
        let scalar = scalar(at: position)
        let isBlank = scalar.properties.isWhitespace || scalar == "\u{200B}" || scalar == "\u{FEFF}"
        return isBlank ? utf8Length(lead: byte) : 0
    }

    func scalar(at position: Int) -> Unicode.Scalar {
        let length = utf8Length(lead: bytes[position])
        var value = UInt32(length == 1 ? bytes[position] : bytes[position] & (0x7F >> UInt8(length)))
        var index = 1
        while index < length {
            value = value << 6 | UInt32(bytes[position + index] & 0x3F)
            index += 1
        }
        return Unicode.Scalar(value) ?? "\u{FFFD}"
    }

    private mutating func scanToken() -> Token.Kind {
        let byte = bytes[offset]
        if byte == 0 { return .endOfFile }
        if ASCII.isDigit(byte) || byte == ASCII.minus && ASCII.isDigit(bytes[offset + 1]) { return scanNumber() }
        if scanIdentifier() { return .identifier }
        if byte < 0x80, let kind = Self.punctuation[Int(byte)] {
            offset += 1
            return kind
        }
        if scanString() { return .string }
        if byte == ASCII.minus, bytes[offset + 1] == ASCII.greaterThan {
            offset += 2
            return .arrow
        }
        if byte == ASCII.dot {
            let third = bytes[offset + 1] == ASCII.dot ? bytes[offset + 2] : 0
            let kind: Token.Kind = third == ASCII.dot ? .ellipsis : third == ASCII.lessThan ? .halfOpenRange : .dot
            offset += kind == .dot ? 1 : 3
            return kind
        }
        offset += utf8Length(lead: byte)
        return .unknown
    }

    private mutating func scanIdentifier() -> Bool {
        let isQuoted = bytes[offset] == ASCII.backtick
        let start = isQuoted ? offset + 1 : offset
        var end = start
        while true {
            let byte = bytes[end]
            if byte | 0x20 >= 0x61 && byte | 0x20 <= 0x7A || byte == 0x5F || end > start && ASCII.isDigit(byte) {
                end += 1
            } else if byte >= 0x80, Identifier.allows(scalar(at: end), atStart: end == start) {
                end += utf8Length(lead: byte)
            } else {
                break
            }
        }
        guard end > start, !isQuoted || bytes[end] == ASCII.backtick else { return false }
        offset = isQuoted ? end + 1 : end
        return true
    }

    /// Takes every character that could belong to a number, so that `12ab` is one bad literal and not two tokens.
    private mutating func scanNumber() -> Token.Kind {
        if bytes[offset] == ASCII.minus { offset += 1 }
        let isHex = bytes[offset] == ASCII.zero && bytes[offset + 1] == UInt8(ascii: "x")
        let exponent = UInt8(ascii: isHex ? "p" : "e")
        while true {
            let byte = bytes[offset]
            let isSign = (byte == ASCII.plus || byte == ASCII.minus) && bytes[offset - 1] | 0x20 == exponent
            let isPoint = byte == ASCII.dot && (isHex ? ASCII.isHexDigit : ASCII.isDigit)(bytes[offset + 1])
            guard ASCII.isDigit(byte) || ASCII.isLetter(byte) || byte == ASCII.underscore || isSign || isPoint else {
                return .number
            }
            offset += 1
        }
    }

    private mutating func scanString() -> Bool {
        guard let string = StringDelimiters(self, at: offset) else { return false }
        offset = string.end
        return true
    }

    private static let punctuation: [Token.Kind?] = {
        let kinds: KeyValuePairs<Unicode.Scalar, Token.Kind> = [
            "{": .leftBrace, "}": .rightBrace, "(": .leftParenthesis, ")": .rightParenthesis, "[": .leftBracket,
            "]": .rightBracket, "<": .leftAngle, ">": .rightAngle, "@": .at, ":": .colon, ",": .comma,
            ";": .semicolon, "=": .equals, "?": .questionMark,
        ]
        var table = [Token.Kind?](repeating: nil, count: 128)
        for (scalar, kind) in kinds { table[Int(scalar.value)] = kind }
        return table
    }()
}
