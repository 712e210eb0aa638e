import Foundation

// Each of these gives `nil` for text that JSON does not allow, and for a number that does not fit.
extension JSONTable {
    // MARK: Strings

    func string(_ index: Int) -> String? {
        let token: Token = tokens[index]
        let content = UnsafeBufferPointer(start: bytes + token.start + 1, count: token.end - token.start - 2)
        if token.isPlain { return String(decoding: content, as: UTF8.self) }
        // No escape is shorter than what it stands for.
        let unescaped = UnsafeMutablePointer<UInt8>.allocate(capacity: content.count)
        defer { unescaped.deallocate() }
        guard let count = unescape(token, into: unescaped) else { return nil }
        // The initializer that refuses bad UTF-8 needs iOS 18. This one repairs it, which changes the bytes.
        var text = String(decoding: UnsafeBufferPointer(start: unescaped, count: count), as: UTF8.self)
        return text.withUTF8 { $0.count == count && memcmp($0.baseAddress!, unescaped, count) == 0 } ? text : nil
    }

    /// Returns how many bytes it wrote.
    private func unescape(_ token: Token, into output: UnsafeMutablePointer<UInt8>) -> Int? {
        let (backslash, end) = (JSONByte.backslash, token.end - 1)
        var (index, count) = (token.start + 1, 0)
        while index < end {
            let byte: UInt8 = bytes[index]
            guard byte >= 0x20 else { return nil }
            if byte != backslash {
                output[count] = byte
                (index, count) = (index &+ 1, count &+ 1)
            } else if bytes[index + 1] != JSONByte.unicodeEscape {
                guard let escaped = JSONEscape.byte(for: bytes[index + 1]) else { return nil }
                output[count] = escaped
                (index, count) = (index + 2, count + 1)
            } else {
                guard let scalar = escapedScalar(at: &index, before: end) else { return nil }
                UTF8.encode(scalar) {
                    output[count] = $0
                    count += 1
                }
            }
        }
        return count
    }

    /// Reads `\uXXXX`, or two of them that form a surrogate pair.
    private func escapedScalar(at index: inout Int, before end: Int) -> Unicode.Scalar? {
        guard let first = codeUnit(at: &index, before: end) else { return nil }
        guard first & 0xFC00 == 0xD800 else { return Unicode.Scalar(first) }
        guard let second = codeUnit(at: &index, before: end), second & 0xFC00 == 0xDC00 else { return nil }
        return Unicode.Scalar(0x10000 + (first & 0x3FF) * 0x400 + second & 0x3FF)
    }

    private func codeUnit(at index: inout Int, before end: Int) -> UInt32? {
        let stop: Int = index + 6
        guard stop <= end, bytes[index] == JSONByte.backslash, bytes[index + 1] == JSONByte.unicodeEscape else {
            return nil
        }
        var unit: UInt32 = 0
        index += 2
        while index < stop {
            let (digit, letter) = (bytes[index] &- JSONByte.zero, (bytes[index] | 0x20) &- 0x61)
            guard digit < 10 || letter < 6 else { return nil }
            unit = unit * 16 + UInt32(truncatingIfNeeded: digit < 10 ? digit : letter + 10)
            index += 1
        }
        return unit
    }

    // MARK: Numbers

    /// A number of nothing but digits, and too few of them to overflow.
    func smallInteger(_ index: Int) -> Int64? {
        let token: Token = tokens[index]
        let isNegative: Bool = bytes[token.start] == JSONByte.minus
        var position: Int = isNegative ? token.start + 1 : token.start
        let (end, zero) = (token.end, JSONByte.zero)
        guard token.isPlain, position < end, end - position <= 18, bytes[position] != zero || end - position == 1
        else { return nil }
        var value: Int64 = 0
        while position < end {
            value = value * 10 &+ Int64(truncatingIfNeeded: bytes[position] &- zero)
            position &+= 1
        }
        return isNegative ? -value : value
    }

    /// The text of a number, if it follows JSON's grammar.
    func numberText(_ index: Int) -> String? {
        let end: Int = tokens[index].end
        var position: Int = tokens[index].start
        func skip(_ first: UInt8, or second: UInt8 = 0) -> Bool {
            guard position < end, bytes[position] == first || bytes[position] == second else { return false }
            position += 1
            return true
        }
        func skipDigits() -> Bool {
            let start: Int = position
            while position < end, JSONByte.isDigit(bytes[position]) { position += 1 }
            return position > start
        }
        _ = skip(JSONByte.minus)
        guard skip(JSONByte.zero) || skipDigits(), !skip(UInt8(ascii: ".")) || skipDigits() else { return nil }
        if skip(UInt8(ascii: "e"), or: UInt8(ascii: "E")) {
            _ = skip(JSONByte.minus, or: UInt8(ascii: "+"))
            guard skipDigits() else { return nil }
        }
        return position == end ? String(decoding: text(index), as: UTF8.self) : nil
    }

    /// Refuses a number that would become infinite, or zero although it is not.
    func floatingPoint<Number: BinaryFloatingPoint & LosslessStringConvertible>(_ index: Int) -> Number? {
        guard let text = numberText(index), let number = Number(text), number.isFinite else { return nil }
        guard number.isZero else { return number }
        let digits = text.utf8.prefix { $0 | 0x20 != UInt8(ascii: "e") }
        return digits.contains { JSONByte.isDigit($0) && $0 != JSONByte.zero } ? nil : number
    }

    func decimal(_ index: Int) -> Decimal? { numberText(index).flatMap { Decimal(string: $0) } }
}
