/// Reads and writes string literals, which are the same in a spec and in Swift.
package enum StringLiteral {
    struct Problem: Error {
        let message: ErrorMessage
        let span: Span
    }

    /// A literal that reads back as exactly `text`, and shows no character that could hide or reorder code.
    package static func quoted(_ text: String) -> String {
        if let plain = quotedAsItIs(text) { return plain }
        // Reading composes accents, so text that this would change is spelled out.
        let keepsScalars = text.composed.utf8.elementsEqual(text.utf8)
        return quote(text) {
            isInvisible($0) || !keepsScalars && !$0.isASCII ? "\\u{\(ASCII.hex($0.value, width: 1))}" : nil
        }
    }

    /// `text` as a JSON string.
    package static func json(_ text: String) -> String {
        if let plain = quotedAsItIs(text) { return plain }
        return quote(text) { $0.value < 0x20 ? "\\u" + ASCII.hex($0.value, width: 4) : nil }
    }

    private static func quote(_ text: String, otherEscape: (Unicode.Scalar) -> String?) -> String {
        var result = "\""
        for scalar in text.unicodeScalars {
            switch scalar {
            case "\"": result += "\\\""
            case "\\": result += "\\\\"
            case "\n": result += "\\n"
            case "\r": result += "\\r"
            case "\t": result += "\\t"
            default:
                if let escape = otherEscape(scalar) { result += escape } else { result.unicodeScalars.append(scalar) }
            }
        }
        return result + "\""
    }

    /// Control characters, line separators and direction marks; not the joiner that emoji need.
    package static func isInvisible(_ scalar: Unicode.Scalar) -> Bool {
        if scalar.isASCII { return ASCII.isControl(UInt8(scalar.value)) }
        switch scalar.properties.generalCategory {
        case .control, .lineSeparator, .paragraphSeparator: return true
        default: return scalar.properties.isBidiControl || scalar == "\u{FEFF}"
        }
    }

    /// `nil` if anything needs an escape.
    private static func quotedAsItIs(_ text: String) -> String? {
        var copy = text
        return copy.withUTF8(needsNoEscape) ? "\"" + text + "\"" : nil
    }

    private static func needsNoEscape(_ buffer: UnsafeBufferPointer<UInt8>) -> Bool {
        guard let base = buffer.baseAddress else { return true }
        var remaining = buffer.count
        while remaining > 0 {
            remaining -= 1
            let byte = base[remaining]
            if byte < 0x20 || byte >= 0x7F || byte == ASCII.quote || byte == ASCII.backslash { return false }
        }
        return true
    }

    static func decode(_ string: StringDelimiters, _ lexer: Lexer) throws(Problem) -> String {
        let lines = string.isMultiline ? try dedentedLines(of: string.text, lexer) : [string.text]
        var result = ""
        var isJoined = true
        for line in lines {
            if !isJoined { result += "\n" }
            isJoined = try unescape(line, hashes: string.hashes, lexer, into: &result)
        }
        return result
    }

    private static func dedentedLines(of text: Span, _ lexer: Lexer) throws(Problem) -> [Span] {
        let bytes = lexer.bytes
        var lines = [Span(at: text.start)]
        for position in text.start..<text.end {
            if !ASCII.isLineBreak(bytes[position]) {
                lines[lines.count - 1].end = position + 1
            } else if bytes[position] == ASCII.lineFeed || bytes[position + 1] != ASCII.lineFeed {
                lines.append(Span(at: position + 1))
            }
        }
        /// The offset after each character of a line's indentation, and before the first.
        func indents(_ line: Span) -> [Int] {
            Array(
                sequence(first: line.start) {
                    $0 < line.end && lexer.blankLength(at: $0) > 0 ? $0 + lexer.blankLength(at: $0) : nil
                })
        }
        func isBlank(_ line: Span) -> Bool { indents(line).last == line.end }
        guard lines.count > 1, isBlank(lines[0]), let last = lines.popLast(), isBlank(last) else {
            throw Problem(message: .multilineLayout, span: text)
        }
        let margin = indents(last).count - 1
        if let line = lines.dropFirst().first(where: { !isBlank($0) && indents($0).count <= margin }) {
            throw Problem(message: .multilineLayout, span: line)
        }
        return lines.dropFirst().map { Span(indents($0).dropFirst(margin).first ?? $0.end, $0.end) }
    }

    /// Returns whether the line ends in a backslash, which joins it to the next.
    private static func unescape(_ line: Span, hashes: Int, _ lexer: Lexer, into result: inout String) throws(Problem)
        -> Bool
    {
        let bytes = lexer.bytes
        var plainStart = line.start
        var position = line.start
        while position < line.end {
            guard bytes[position] == ASCII.backslash,
                StringDelimiters.repeats(ASCII.hash, hashes, in: bytes, at: position + 1)
            else {
                position += 1
                continue
            }
            result += lexer.text(Span(plainStart, position))
            let letter = position + 1 + hashes
            if letter >= line.end { return true }
            let (scalar, end) = escape(at: letter, before: line.end, lexer)
            guard let scalar else {
                let message: ErrorMessage = bytes[letter] == ASCII.leftParenthesis ? .interpolation : .invalidEscape
                throw Problem(message: message, span: Span(position, end))
            }
            result.unicodeScalars.append(scalar)
            plainStart = end
            position = end
        }
        result += lexer.text(Span(plainStart, line.end))
        return false
    }

    private static func escape(at letter: Int, before limit: Int, _ lexer: Lexer) -> (Unicode.Scalar?, end: Int) {
        let scalar = lexer.scalar(at: letter)
        var end = letter + UTF8.width(scalar)
        switch scalar {
        case "0": return ("\0", end)
        case "n": return ("\n", end)
        case "r": return ("\r", end)
        case "t": return ("\t", end)
        case "\\", "\"", "'": return (scalar, end)
        case "u" where lexer.bytes[end] == ASCII.leftBrace:
            end += 1
            while end < limit, ASCII.isHexDigit(lexer.bytes[end]) { end += 1 }
            guard end < limit, lexer.bytes[end] == ASCII.rightBrace else { return (nil, end) }
            return (UInt32(lexer.text(Span(letter + 2, end)), radix: 16).flatMap(Unicode.Scalar.init), end + 1)
        default: return (nil, end)
        }
    }
}

extension Lexer {
    /// The text of `span`, with its accents composed.
    func text(_ span: Span) -> String {
        let buffer = UnsafeBufferPointer(start: bytes + span.start, count: span.end - span.start)
        let text = String(decoding: buffer, as: UTF8.self)
        return ASCII.holdsAll(buffer) ? text : text.composed
    }
}
