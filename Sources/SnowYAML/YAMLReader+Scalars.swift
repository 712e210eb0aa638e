import SnowJSON
import SnowSyntax

extension YAMLReader {
    // MARK: Plain

    func endsPlain(at position: Int, inFlow: Bool) -> Bool {
        let byte = bytes[position]
        if byte == ASCII.colon { return isGap(at: position + 1) || inFlow && Indicator.isFlow(bytes[position + 1]) }
        return inFlow && Indicator.isFlow(byte)
    }

    /// The end of a plain scalar's text on one line, before any trailing blanks.
    func endOfPlainLine(from start: Int, inFlow: Bool) -> Int {
        var end = start
        var position = start
        while true {
            let byte = bytes[position]
            if byte == 0x20 || byte == 0x09 {
                position += 1
                continue
            }
            if byte == 0x0A || byte == 0x0D || byte == 0 || byte == 0x23 && position > end { return end }
            if byte == 0x3A || inFlow, endsPlain(at: position, inFlow: inFlow) { return end }
            position += 1
            end = position
        }
    }

    mutating func readPlain(context: Context) throws(YAMLSyntaxError) -> String {
        var inFlow = false
        var parent = Int.max
        if case .flow = context { (inFlow, parent) = (true, -1) }
        if case .block(let indentation) = context { parent = indentation }
        let start = offset
        let isIndicator =
            Indicator.isFlow(byte) || byte == Indicator.literal || byte == ASCII.greaterThan
            || isAt(indicator: ASCII.minus) || isAt(indicator: ASCII.questionMark)
        if !isIndicator { offset = endOfPlainLine(from: start, inFlow: inFlow) }
        guard offset > start else {
            throw isGap(at: start)
                ? error("expected a value") : error("a value that starts with '\(text(start, start + 1))' needs quotes")
        }
        try checkSpaces(inPlainFrom: start, context: context)
        var result = text(start, offset)
        while parent != .max {
            let (end, line) = (offset, lineStart)
            let breaks = skipFold()
            let next = offset
            if breaks > 0, indentation > parent, byte != ASCII.hash, !isAtEndOfDocument {
                offset = endOfPlainLine(from: next, inFlow: inFlow)
            }
            guard offset > next else {
                (offset, lineStart) = (end, line)
                break
            }
            result += Self.folding(breaks)
            result += text(next, offset)
        }
        return result
    }

    /// Skips white space, and returns the number of line breaks in it.
    private mutating func skipFold() -> Int {
        var breaks = 0
        while true {
            offset = endOfBlanks(from: offset)
            guard ASCII.isLineBreak(byte) else { return breaks }
            skipLineBreak()
            breaks += 1
        }
    }

    private static func folding(_ breaks: Int) -> String { breaks == 1 ? " " : newlines(breaks - 1) }

    private static func newlines(_ count: Int) -> String { String(repeating: "\n", count: count) }

    // MARK: Quoted

    mutating func readQuoted() throws(YAMLSyntaxError) -> String {
        let (opener, quote) = (offset, byte)
        let escape = quote == ASCII.quote ? ASCII.backslash : quote
        var result = ""
        offset += 1
        while true {
            let start = offset
            var textEnd = offset
            while case let next = bytes[offset], next != quote, next != escape, next != 0x0A, next != 0x0D, next != 0 {
                offset += 1
                if next != 0x20, next != 0x09 { textEnd = offset }
            }
            result += text(start, ASCII.isLineBreak(byte) ? textEnd : offset)
            if ASCII.isLineBreak(byte) {
                result += Self.folding(skipFold())
            } else if byte == ASCII.backslash {
                try readEscape(into: &result)
            } else if byte == quote {
                offset += 1
                guard quote == ASCII.apostrophe, byte == quote else { return result }
                result += "'"
                offset += 1
            }
            if isAtEndOfDocument { throw error("this quote is never closed", at: opener) }
        }
    }

    private static let escapes: [Unicode.Scalar: Unicode.Scalar] = [
        "0": "\0", "a": "\u{7}", "b": "\u{8}", "t": "\t", "\t": "\t", "n": "\n", "v": "\u{B}", "f": "\u{C}", "r": "\r",
        "e": "\u{1B}", " ": " ", "\"": "\"", "/": "/", "\\": "\\", "N": "\u{85}", "_": "\u{A0}", "L": "\u{2028}",
        "P": "\u{2029}",
    ]

    private mutating func readEscape(into result: inout String) throws(YAMLSyntaxError) {
        offset += 1
        if ASCII.isLineBreak(byte) {
            result += Self.newlines(skipFold() - 1)
            return
        }
        if let scalar = Self.escapes[Unicode.Scalar(byte)] {
            offset += 1
            return result.unicodeScalars.append(scalar)
        }
        var value = try readHexEscape()
        let next = offset
        if value & ~0x3FF == 0xD800, byte == ASCII.backslash, bytes[offset + 1] == UInt8(ascii: "u") {
            offset += 1
            let low = try readHexEscape()
            if low & 0xFC00 == 0xDC00 { value = 0x10000 + (value & 0x3FF) << 10 + (low & 0x3FF) } else { offset = next }
        }
        result.unicodeScalars.append(Unicode.Scalar(value) ?? "\u{FFFD}")
    }

    private mutating func readHexEscape() throws(YAMLSyntaxError) -> UInt32 {
        let letter = Unicode.Scalar(byte)
        let length = letter == "x" ? 2 : letter == "u" ? 4 : letter == "U" ? 8 : 0
        guard length > 0 else {
            throw error("unknown escape sequence (write '\\\\', or use single quotes)", at: offset - 1)
        }
        let start = offset + 1
        var end = start
        while end < start + length, ASCII.isHexDigit(bytes[end]) { end += 1 }
        guard end == start + length, let value = UInt32(text(start, end), radix: 16) else {
            throw error("expected \(length) hexadecimal digits", at: start)
        }
        offset = end
        return value
    }

    // MARK: Literal and folded

    mutating func readBlockScalar(parentIndentation parent: Int) throws(YAMLSyntaxError) -> JSONValue {
        let start = offset
        let folds = byte == ASCII.greaterThan
        var (margin, chomping) = try readBlockHeader(parentIndentation: parent)
        var result = ""
        var end = offset
        // The header's own line break is not content.
        var breaks = ASCII.isLineBreak(byte) ? -1 : 0
        var previousFolds: Bool?
        while ASCII.isLineBreak(byte) {
            skipLineBreak()
            breaks += 1
            let spaces = indentation
            let isBlank = bytes[offset + spaces] == 0 || ASCII.isLineBreak(bytes[offset + spaces])
            if isBlank, spaces <= margin ?? .max {
                offset += spaces
                continue
            }
            guard spaces >= margin ?? parent + 1, !isMarker(at: offset) else { break }
            margin = margin ?? spaces
            let first = offset + (margin ?? spaces)
            let lineFolds = folds && !ASCII.isBlank(bytes[first])
            result += lineFolds && previousFolds == true ? Self.folding(breaks) : Self.newlines(breaks)
            skipToEndOfLine()
            result += text(first, offset)
            (end, breaks, previousFolds) = (offset, 0, lineFolds)
        }
        if chomping == ASCII.plus {
            result += Self.newlines(breaks)
        } else if chomping == nil, previousFolds != nil, breaks > 0 {
            result += "\n"
        }
        return JSONValue(.string(result), span: Span(start, end))
    }

    /// Reads to the end of the line that holds `|` or `>`.
    private mutating func readBlockHeader(parentIndentation parent: Int) throws(YAMLSyntaxError)
        -> (margin: Int?, chomping: UInt8?)
    {
        var margin: Int?
        var chomping: UInt8?
        while true {
            offset += 1
            if chomping == nil, byte == ASCII.plus || byte == ASCII.minus {
                chomping = byte
            } else if margin == nil, ASCII.isDigit(byte), byte != ASCII.zero {
                margin = max(parent, 0) + Int(byte - ASCII.zero)
            } else {
                break
            }
        }
        offset = endOfBlanks(from: offset)
        if byte == ASCII.hash { skipToEndOfLine() }
        guard isGap(at: offset) else { throw error("the text of a '|' or '>' scalar starts on the next line") }
        return (margin, chomping)
    }
}
