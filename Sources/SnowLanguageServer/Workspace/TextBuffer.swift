import SnowJSON
import SnowSyntax

/// The text of an open document, byte for byte as the client has it.
struct TextBuffer {
    private(set) var bytes: [UInt8]

    init(_ text: String) { bytes = Array(text.utf8) }

    /// Applies one `TextDocumentContentChangeEvent`.
    mutating func apply(_ change: JSONValue) throws(ResponseError) {
        let text = try change.require("text", \.string)
        guard change["range"]?.members != nil else {
            self = TextBuffer(text)
            return
        }
        let start = offset(of: try change.require("range.start", TextPosition.init))
        let end = offset(of: try change.require("range.end", TextPosition.init))
        bytes.replaceSubrange(min(start, end)..<max(start, end), with: Array(text.utf8))
    }

    private func offset(of position: TextPosition) -> Int {
        var offset = 0
        var line = 0
        while line < position.line, offset < bytes.count {
            let byte = bytes[offset]
            offset += 1
            let startsPair = byte == ASCII.carriageReturn && offset < bytes.count && bytes[offset] == ASCII.lineFeed
            if ASCII.isLineBreak(byte), !startsPair { line += 1 }
        }
        return TextPosition.offset(ofColumn: position.character, in: bytes, from: offset)
    }
}
