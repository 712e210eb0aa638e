/// Bytes by name. `UInt8(ascii:)` and range patterns are generic calls, which are slow without the optimizer.
/// They are computed, since the optimizer does not carry a stored constant into another module.
package enum ASCII {
    package static var tab: UInt8 { 0x09 }
    package static var lineFeed: UInt8 { 0x0A }
    package static var carriageReturn: UInt8 { 0x0D }
    package static var space: UInt8 { 0x20 }
    package static var quote: UInt8 { 0x22 }
    package static var hash: UInt8 { 0x23 }
    package static var percent: UInt8 { 0x25 }
    package static var apostrophe: UInt8 { 0x27 }
    package static var leftParenthesis: UInt8 { 0x28 }
    package static var star: UInt8 { 0x2A }
    package static var plus: UInt8 { 0x2B }
    package static var minus: UInt8 { 0x2D }
    package static var dot: UInt8 { 0x2E }
    package static var slash: UInt8 { 0x2F }
    package static var zero: UInt8 { 0x30 }
    package static var colon: UInt8 { 0x3A }
    package static var lessThan: UInt8 { 0x3C }
    package static var greaterThan: UInt8 { 0x3E }
    package static var questionMark: UInt8 { 0x3F }
    package static var backslash: UInt8 { 0x5C }
    package static var underscore: UInt8 { 0x5F }
    package static var backtick: UInt8 { 0x60 }
    package static var leftBrace: UInt8 { 0x7B }
    package static var rightBrace: UInt8 { 0x7D }
    package static var delete: UInt8 { 0x7F }

    package static func isDigit(_ byte: UInt8) -> Bool { byte >= 0x30 && byte <= 0x39 }

    package static func isLetter(_ byte: UInt8) -> Bool { byte | 0x20 >= 0x61 && byte | 0x20 <= 0x7A }

    package static func isHexDigit(_ byte: UInt8) -> Bool {
        isDigit(byte) || (byte | 0x20 >= 0x61 && byte | 0x20 <= 0x66)
    }

    package static func isLineBreak(_ byte: UInt8) -> Bool { byte == 0x0A || byte == 0x0D }

    package static func isBlank(_ byte: UInt8) -> Bool { byte == 0x20 || byte == 0x09 }

    package static func isControl(_ byte: UInt8) -> Bool { byte < 0x20 || byte == 0x7F }

    package static func holdsAll(_ buffer: UnsafeBufferPointer<UInt8>) -> Bool {
        guard let base = buffer.baseAddress else { return true }
        var remaining = buffer.count
        while remaining > 0, base[remaining - 1] < 0x80 { remaining -= 1 }
        return remaining == 0
    }

    /// `value` in upper-case hexadecimal, padded with zeros to `width` digits.
    package static func hex(_ value: UInt32, width: Int) -> String {
        let digits = String(value, radix: 16, uppercase: true)
        return String(repeating: "0", count: max(0, width - digits.count)) + digits
    }
}
