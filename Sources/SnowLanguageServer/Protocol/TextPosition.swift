import SnowJSON
import SnowSyntax

/// A place as the protocol counts it: from 0, with columns in UTF-16 code units.
struct TextPosition: Equatable {
    let line: Int
    let character: Int

    var json: JSONValue { .object(["line": .int(line), "character": .int(character)]) }

    /// The offset of the column in the line of `bytes` that starts at `start`.
    ///
    /// A column past the end means the end of the line, and one inside a surrogate pair means the pair's start.
    static func offset(ofColumn column: Int, in bytes: [UInt8], from start: Int) -> Int {
        var offset = start
        var remaining = column
        while offset < bytes.count, !ASCII.isLineBreak(bytes[offset]) {
            let length = max(1, (~bytes[offset]).leadingZeroBitCount)
            remaining -= length == 4 ? 2 : 1
            if remaining < 0 { break }
            offset += length
        }
        return offset
    }
}

extension TextPosition {
    init?(_ json: JSONValue) {
        guard let line = json["line"]?.int, let character = json["character"]?.int, line >= 0, character >= 0 else {
            return nil
        }
        self.init(line: line, character: character)
    }
}
