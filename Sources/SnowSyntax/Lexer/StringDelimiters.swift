/// Where a string literal's quotes and text are. It covers Swift's plain, raw and multi-line forms.
struct StringDelimiters {
    private(set) var text: Span
    private(set) var end: Int
    private(set) var isClosed = false
    /// The number of `#` around a raw string.
    private(set) var hashes = 0
    private(set) var isMultiline = false
    /// Single or curly quotes, which are read as a string so that the mistake gets one error and a fix.
    private(set) var hasWrongQuotes = false

    init?(_ lexer: Lexer, at start: Int) {
        let bytes = lexer.bytes
        // The cap keeps a long run of `#` from being scanned again at each of its characters.
        while hashes < 16, bytes[start + hashes] == ASCII.hash { hashes += 1 }
        let opening = lexer.scalar(at: start + hashes)
        guard let closers = Self.closers(of: opening), hashes == 0 || opening == "\"" else { return nil }
        var position = start + hashes + UTF8.width(opening)
        isMultiline =
            opening == "\"" && bytes[position] == ASCII.quote && bytes[position + 1] == ASCII.quote
            && (hashes == 0 || ASCII.isLineBreak(bytes[position + 2]))
        if isMultiline { position += 2 }
        text = Span(position, position)
        end = position
        hasWrongQuotes = opening != "\""

        var curlyCloser: Int?
        while bytes[position] != 0, isMultiline || !ASCII.isLineBreak(bytes[position]) {
            let scalar = lexer.scalar(at: position)
            var next = position + UTF8.width(scalar)
            if scalar == "\\", Self.repeats(ASCII.hash, hashes, in: bytes, at: next) {
                next += hashes
                if bytes[next] >= ASCII.space, bytes[next] < 0x80 { next += 1 }
            } else if closers.contains(scalar), Self.repeats(ASCII.quote, isMultiline ? 2 : 0, in: bytes, at: next),
                Self.repeats(ASCII.hash, hashes, in: bytes, at: next + (isMultiline ? 2 : 0))
            {
                close(at: position, end: next + (isMultiline ? 2 : 0) + hashes)
                return
            } else if scalar == "\u{201D}", hashes == 0, !isMultiline {
                curlyCloser = position
            }
            position = next
        }
        text.end = position
        end = position
        if let curlyCloser {
            hasWrongQuotes = true
            close(at: curlyCloser, end: curlyCloser + 3)
        }
    }

    private mutating func close(at position: Int, end: Int) {
        text.end = position
        self.end = end
        isClosed = true
    }

    private static func closers(of opening: Unicode.Scalar) -> [Unicode.Scalar]? {
        switch opening {
        case "\"": ["\""]
        case "\u{201C}", "\u{201D}", "\u{201E}": ["\u{201D}", "\u{201C}", "\""]
        case "'", "\u{2018}", "\u{2019}": ["'", "\u{2019}"]
        default: nil
        }
    }

    static func repeats(_ byte: UInt8, _ count: Int, in bytes: UnsafePointer<UInt8>, at start: Int) -> Bool {
        var index = 0
        while index < count, bytes[start + index] == byte { index += 1 }
        return index == count
    }
}
