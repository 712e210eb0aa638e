import SnowSyntax

package struct JSONSyntaxError: Error {
    package let message: String
    package let offset: Int
}

extension JSONValue {
    /// Arrays and objects may nest this deep.
    package static let depthLimit = 256

    /// Reads RFC 8259 JSON from UTF-8.
    package init(parsing bytes: [UInt8]) throws(JSONSyntaxError) {
        var reader = JSONReader(bytes: bytes)
        self = try reader.readValue(depth: 0)
        reader.skipWhitespace()
        guard reader.offset == bytes.count else { throw reader.expected("the end of the text") }
    }
}

private struct JSONReader {
    let bytes: [UInt8]
    var offset = 0

    private var byte: UInt8 { offset < bytes.count ? bytes[offset] : 0 }

    func expected(_ what: String) -> JSONSyntaxError {
        let hint = byte == ASCII.slash ? " (JSON has no comments)" : byte == 0xE2 ? " (are these curly quotes?)" : ""
        return JSONSyntaxError(message: "expected \(what)\(hint)", offset: offset)
    }

    mutating func skipWhitespace() {
        while true {
            if ASCII.isBlank(byte) || ASCII.isLineBreak(byte) {
                offset += 1
            } else if byte == 0xC2, offset + 1 < bytes.count, bytes[offset + 1] == 0xA0 {
                // A non-breaking space, which comes with text that was copied from a web page.
                offset += 2
            } else {
                return
            }
        }
    }

    private mutating func consume(_ symbol: Unicode.Scalar) -> Bool {
        guard UInt32(byte) == symbol.value else { return false }
        offset += 1
        return true
    }

    private mutating func consume(word: String) -> Bool {
        guard bytes[offset...].starts(with: word.utf8) else { return false }
        offset += word.utf8.count
        return true
    }

    mutating func readValue(depth: Int) throws(JSONSyntaxError) -> JSONValue {
        skipWhitespace()
        guard depth <= JSONValue.depthLimit else {
            throw JSONSyntaxError(message: "nested more than \(JSONValue.depthLimit) levels deep", offset: offset)
        }
        let start = offset
        let kind: JSONValue.Kind
        if byte == ASCII.quote {
            kind = .string(try readString())
        } else if consume("{") {
            kind = .object(try readMembers(depth: depth + 1))
        } else if consume("[") {
            var elements: [JSONValue] = []
            while try hasNext(before: "]", isFirst: elements.isEmpty) {
                elements.append(try readValue(depth: depth + 1))
            }
            kind = .array(elements)
        } else if consume(word: "true") {
            kind = .bool(true)
        } else if consume(word: "false") {
            kind = .bool(false)
        } else if consume(word: "null") {
            kind = .null
        } else {
            kind = .number(try readNumber())
        }
        return JSONValue(kind, span: Span(start, offset))
    }

    private mutating func hasNext(before closer: Unicode.Scalar, isFirst: Bool) throws(JSONSyntaxError) -> Bool {
        skipWhitespace()
        if consume(closer) { return false }
        guard isFirst || consume(",") else { throw expected("',' or '\(closer)'") }
        skipWhitespace()
        return true
    }

    private mutating func readMembers(depth: Int) throws(JSONSyntaxError) -> [JSONValue.Member] {
        var members: [JSONValue.Member] = []
        while try hasNext(before: "}", isFirst: members.isEmpty) {
            let start = offset
            guard byte == ASCII.quote else { throw expected("a key in double quotes") }
            let key = try readString()
            let keySpan = Span(start, offset)
            skipWhitespace()
            guard consume(":") else { throw expected("':' after the key") }
            members.append(JSONValue.Member(key, try readValue(depth: depth), keySpan: keySpan))
        }
        return members
    }

    private mutating func readNumber() throws(JSONSyntaxError) -> String {
        let start = offset
        _ = consume("-")
        if !consume("0") { try skipDigits(orExpect: offset == start ? "a value" : "a digit") }
        if consume(".") { try skipDigits(orExpect: "a digit") }
        if consume("e") || consume("E") {
            _ = consume("+") || consume("-")
            try skipDigits(orExpect: "a digit")
        }
        return String(decoding: bytes[start..<offset], as: UTF8.self)
    }

    private mutating func skipDigits(orExpect what: String) throws(JSONSyntaxError) {
        guard ASCII.isDigit(byte) else { throw expected(what) }
        while ASCII.isDigit(byte) { offset += 1 }
    }

    private mutating func readString() throws(JSONSyntaxError) -> String {
        offset += 1
        var text = ""
        while true {
            let start = offset
            while byte >= ASCII.space, byte != ASCII.quote, byte != ASCII.backslash { offset += 1 }
            text += String(decoding: bytes[start..<offset], as: UTF8.self)
            if consume("\"") { return text }
            guard consume("\\") else { throw expected("'\"' to end the string") }
            text.unicodeScalars.append(try readEscape())
        }
    }

    private mutating func readEscape() throws(JSONSyntaxError) -> Unicode.Scalar {
        let simple: KeyValuePairs<Unicode.Scalar, Unicode.Scalar> = [
            "n": "\n", "\"": "\"", "\\": "\\", "/": "/", "t": "\t", "r": "\r", "b": "\u{8}", "f": "\u{C}",
        ]
        for (letter, scalar) in simple where consume(letter) { return scalar }
        guard consume("u") else { throw expected("a valid escape sequence") }
        let unit = try readCodeUnit()
        let next = offset
        if unit & 0xFC00 == 0xD800, consume(word: "\\u") {
            let low = try readCodeUnit()
            if low & 0xFC00 == 0xDC00, let pair = Unicode.Scalar(0x10000 + (unit & 0x3FF) << 10 + (low & 0x3FF)) {
                return pair
            }
            offset = next
        }
        // JSON allows half a surrogate pair, which no Swift string can hold.
        return Unicode.Scalar(unit) ?? "\u{FFFD}"
    }

    private mutating func readCodeUnit() throws(JSONSyntaxError) -> UInt32 {
        let digits = bytes[offset...].prefix(4)
        guard digits.count == 4, digits.allSatisfy(ASCII.isHexDigit),
            let unit = UInt32(String(decoding: digits, as: UTF8.self), radix: 16)
        else { throw expected("four hexadecimal digits") }
        offset += 4
        return unit
    }
}
