/// A number as written, without its underscores.
package struct NumberLiteral: Hashable, Sendable {
    let isNegative: Bool
    /// Without the sign and the radix prefix, but with any fraction and exponent.
    package let digits: String
    package let radix: Int
    package let isInteger: Bool

    /// Reads Swift's syntax for integer and floating-point literals.
    package init?(_ text: String) {
        var rest = Array(text.utf8)[...]
        isNegative = rest.first == ASCII.minus
        if isNegative { rest.removeFirst() }
        let marker = rest.first == ASCII.zero ? rest.dropFirst().first.map { Unicode.Scalar($0) } : nil
        radix = marker == "x" ? 16 : marker == "o" ? 8 : marker == "b" ? 2 : 10
        if radix != 10 { rest.removeFirst(2) }
        digits = String(decoding: rest.filter { $0 != ASCII.underscore }, as: UTF8.self)

        guard Self.skipDigits(&rest, radix: radix) else { return nil }
        isInteger = rest.isEmpty
        if isInteger { return }
        guard radix >= 10 else { return nil }
        if rest.first == ASCII.dot {
            rest.removeFirst()
            guard Self.skipDigits(&rest, radix: radix) else { return nil }
            if rest.isEmpty, radix == 10 { return }
        }
        guard let exponent = rest.popFirst(), exponent | 0x20 == UInt8(ascii: radix == 16 ? "p" : "e") else {
            return nil
        }
        if rest.first == ASCII.plus || rest.first == ASCII.minus { rest.removeFirst() }
        guard Self.skipDigits(&rest, radix: 10), rest.isEmpty else { return nil }
    }

    /// The value of an integer literal, if it fits.
    package var int64: Int64? { isInteger ? Int64(isNegative ? "-" + digits : digits, radix: radix) : nil }

    package var uint64: UInt64? { isInteger ? UInt64(isNegative ? "-" + digits : digits, radix: radix) : nil }

    /// The number in base 10 without leading zeros, which is valid JSON; `nil` if it is in another base and too large.
    package var decimalText: String? {
        let sign = isNegative ? "-" : ""
        if radix == 10 {
            let significant = digits.drop { $0 == "0" }
            return sign + (significant.first?.isNumber == true ? "" : "0") + significant
        }
        if isInteger { return UInt64(digits, radix: radix).map { sign + String($0) } }
        return Double("0x" + digits).flatMap { $0.isFinite ? sign + String($0) : nil }
    }

    private static func skipDigits(_ rest: inout ArraySlice<UInt8>, radix: Int) -> Bool {
        func isDigit(_ byte: UInt8) -> Bool {
            radix == 16 ? ASCII.isHexDigit(byte) : ASCII.isDigit(byte) && Int(byte - ASCII.zero) < radix
        }
        guard let first = rest.first, isDigit(first) else { return false }
        rest = rest.drop { isDigit($0) || $0 == ASCII.underscore }
        return true
    }
}
