/// Bytes by name. `UInt8(ascii:)` and range patterns are generic calls, which are slow without the optimizer.
package enum ASCII {
    package static let tab: UInt8 = 0x09
    package static let lineFeed: UInt8 = 0x0A
    package static let carriageReturn: UInt8 = 0x0D
    package static let space: UInt8 = 0x20
    package static let quote: UInt8 = 0x22
    package static let hash: UInt8 = 0x23
    package static let percent: UInt8 = 0x25
    package static let apostrophe: UInt8 = 0x27
    package static let leftParenthesis: UInt8 = 0x28
    package static let star: UInt8 = 0x2A
    package static let plus: UInt8 = 0x2B
    package static let minus: UInt8 = 0x2D
    package static let dot: UInt8 = 0x2E
    package static let slash: UInt8 = 0x2F
    package static let zero: UInt8 = 0x30
    package static let colon: UInt8 = 0x3A
    package static let lessThan: UInt8 = 0x3C
    package static let greaterThan: UInt8 = 0x3E
    package static let questionMark: UInt8 = 0x3F
    package static let backslash: UInt8 = 0x5C
    package static let underscore: UInt8 = 0x5F
    package static let backtick: UInt8 = 0x60
    package static let leftBrace: UInt8 = 0x7B
    package static let rightBrace: UInt8 = 0x7D
    package static let delete: UInt8 = 0x7F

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
