import SnowJSON
import SnowSyntax

/// The cursor, white space and document markers. The productions are in the extensions.
///
/// Like libyaml, which most documents were written against, it lets the later lines of a quoted scalar or a flow
/// collection have any indentation.
struct YAMLReader {
    static let padding = 4

    /// Followed by `padding` zeros, so that looking ahead needs no bounds check.
    let bytes: UnsafePointer<UInt8>
    let count: Int
    var offset = 0
    var lineStart = 0
    /// Where the first thing on the current line stands, once `skipTrivia` has passed a line break.
    var lineContent = -1
    var anchors = Anchors()

    init(bytes: UnsafePointer<UInt8>, count: Int) {
        self.bytes = bytes
        self.count = count
    }

    var byte: UInt8 { bytes[offset] }
    var column: Int { offset - lineStart }
    var startsLine: Bool { offset == lineContent }
    var isAtEndOfDocument: Bool { byte == 0 || isMarker(at: offset) }

    /// The spaces that start the current line.
    var indentation: Int {
        var end = lineStart
        while bytes[end] == ASCII.space { end += 1 }
        return end - lineStart
    }

    func error(_ message: String, at position: Int? = nil) -> YAMLSyntaxError {
        YAMLSyntaxError(message: message, offset: position ?? offset)
    }

    func text(_ start: Int, _ end: Int) -> String {
        String(decoding: UnsafeBufferPointer(start: bytes + start, count: end - start), as: UTF8.self)
    }

    /// Whether white space or the end of the text is at `position`.
    func isGap(at position: Int) -> Bool {
        let byte = bytes[position]
        return byte <= 0x20 && (byte == 0x20 || byte == 0x0A || byte == 0x0D || byte == 0x09 || byte == 0)
    }

    func isAt(indicator: UInt8) -> Bool { byte == indicator && isGap(at: offset + 1) }

    /// Whether `---` or `...` starts a line at `position`.
    func isMarker(at position: Int) -> Bool {
        let first = bytes[position]
        return (first == ASCII.minus || first == ASCII.dot) && (position == 0 || ASCII.isLineBreak(bytes[position - 1]))
            && bytes[position + 1] == first && bytes[position + 2] == first && isGap(at: position + 3)
    }

    func endOfBlanks(from start: Int) -> Int {
        var end = start
        while bytes[end] == 0x20 || bytes[end] == 0x09 { end += 1 }
        return end
    }

    mutating func skipToEndOfLine() {
        while bytes[offset] != 0x0A, bytes[offset] != 0x0D, bytes[offset] != 0 { offset += 1 }
    }

    mutating func skipLineBreak() {
        offset += byte == ASCII.carriageReturn && bytes[offset + 1] == ASCII.lineFeed ? 2 : 1
        lineStart = offset
    }

    /// Skips blanks, comments and line breaks.
    mutating func skipTrivia() {
        var isNewLine = offset == lineStart
        while true {
            offset = endOfBlanks(from: offset)
            if byte == ASCII.hash { skipToEndOfLine() }
            guard ASCII.isLineBreak(byte) else { break }
            skipLineBreak()
            isNewLine = true
        }
        if isNewLine { lineContent = offset }
    }

    mutating func readStream() throws(YAMLSyntaxError) -> JSONValue {
        skipTrivia()
        while byte == ASCII.percent, column == 0 {
            skipToEndOfLine()
            skipTrivia()
        }
        if byte == ASCII.minus, isMarker(at: offset) { offset += 3 }
        let value = try readBlockNode(parentIndentation: -1, place: .document)
        skipTrivia()
        guard isAtEndOfDocument else { throw unexpectedText }
        while isMarker(at: offset) {
            offset += 3
            skipTrivia()
        }
        guard byte == 0 else { throw error("expected one document, but a second starts here") }
        guard offset == count else { throw error("a NUL byte is not text") }
        return value
    }

    /// The error for text after a complete value.
    var unexpectedText: YAMLSyntaxError {
        if isAt(indicator: ASCII.colon) {
            return error("unexpected ':' (quote a value that holds ': ', or check the indentation)")
        }
        if !startsLine { return error("expected the end of the line") }
        return column > indentation ? tabError : error("this line's indentation matches no line above it")
    }

    var tabError: YAMLSyntaxError { error("a tab cannot indent YAML; use spaces") }
}

/// The indicators that `ASCII` does not name.
enum Indicator {
    static let tag: UInt8 = 0x21
    static let anchor: UInt8 = 0x26
    static let comma: UInt8 = 0x2C
    static let leftBracket: UInt8 = 0x5B
    static let rightBracket: UInt8 = 0x5D
    static let literal: UInt8 = 0x7C

    static func isFlow(_ byte: UInt8) -> Bool { byte == 0x2C || byte | 0x20 == 0x7B || byte | 0x20 == 0x7D }
}
