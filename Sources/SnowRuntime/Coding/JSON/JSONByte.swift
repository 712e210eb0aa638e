import Foundation

/// The bytes that JSON gives a meaning. `UInt8(ascii:)` is slow in a debug build.
enum JSONByte {
    static var quote: UInt8 { 0x22 }
    static var comma: UInt8 { 0x2C }
    static var minus: UInt8 { 0x2D }
    static var zero: UInt8 { 0x30 }
    static var colon: UInt8 { 0x3A }
    static var arrayStart: UInt8 { 0x5B }
    static var backslash: UInt8 { 0x5C }
    static var arrayEnd: UInt8 { 0x5D }
    static var falseStart: UInt8 { 0x66 }
    static var nullStart: UInt8 { 0x6E }
    static var trueStart: UInt8 { 0x74 }
    static var unicodeEscape: UInt8 { 0x75 }
    static var objectStart: UInt8 { 0x7B }
    static var objectEnd: UInt8 { 0x7D }

    static func isDigit(_ byte: UInt8) -> Bool { byte &- 0x30 < 10 }
    static func isWhitespace(_ byte: UInt8) -> Bool { byte == 32 || byte == 10 || byte == 13 || byte == 9 }
    static func startsNumber(_ byte: UInt8) -> Bool { isDigit(byte) || byte == minus }
    /// One of `+-.Ee`.
    static func isNumberSign(_ byte: UInt8) -> Bool { byte == 0x2B || byte &- 0x2D < 2 || byte | 0x20 == 0x65 }

    /// Passes eight bytes at a time, while they are all printable ASCII other than a quote or backslash.
    static func skipPlainWords(_ bytes: UnsafePointer<UInt8>, from start: Int, to end: Int) -> Int {
        let ones: UInt64 = 0x0101_0101_0101_0101
        var (index, word) = (start, 0 as UInt64)
        while index &+ 8 <= end {
            memcpy(&word, bytes + index, 8)
            // A subtraction sets the top bit of a byte that was less than what is taken from it.
            let (quotes, backslashes) = (word ^ (ones * 0x22), word ^ (ones * 0x5C))
            let marks: UInt64 = word | (word &- ones * 0x20) | (quotes &- ones) | (backslashes &- ones)
            guard marks & (ones * 0x80) == 0 else { break }
            index &+= 8
        }
        return index
    }

    /// Writes the last `digits` digits of `number`.
    static func write(_ number: UInt, digits: Int, to start: UnsafeMutablePointer<UInt8>) {
        var (index, rest) = (digits, number)
        while index > 0 {
            index -= 1
            start[index] = zero &+ UInt8(truncatingIfNeeded: rest % 10)
            rest /= 10
        }
    }
}

/// The escapes of a backslash and one letter.
enum JSONEscape {
    private static let letters = Array(#"nt"\rbf/"#.utf8)
    private static let bytes = Array("\n\t\"\\\r\u{8}\u{C}/".utf8)

    static func byte(for letter: UInt8) -> UInt8? { translate(letter, from: letters, to: bytes) }
    static func letter(for byte: UInt8) -> UInt8? { translate(byte, from: bytes, to: letters) }

    private static func translate(_ byte: UInt8, from source: [UInt8], to target: [UInt8]) -> UInt8? {
        var index = 0
        while index < source.count, source[index] != byte { index += 1 }
        return index < source.count ? target[index] : nil
    }
}
