import SnowSyntax

extension Scalar {
    package var isInteger: Bool { self == .int || self == .int32 || self == .int64 || self == .uint64 }

    package var isWrittenAsString: Bool { [.string, .url, .uuid, .date, .day, .json].contains(self) }

    /// Whether the literal is of the right kind, whatever its size.
    package func accepts(_ number: NumberLiteral) -> Bool {
        isInteger ? number.isInteger : [.float, .double, .decimal, .json].contains(self)
    }

    /// The number in JSON's syntax; `nil` if this type cannot hold it.
    package func text(of number: NumberLiteral) -> String? {
        guard let text = number.decimalText else { return nil }
        let mantissa = text.prefix { $0 != "e" && $0 != "E" }
        let isZero = !mantissa.contains { $0.isNumber && $0 != "0" }
        // swiftc warns about a literal that underflows, so subnormal numbers are refused too.
        switch self {
        case .int, .int64: return number.int64.map(String.init)
        case .int32: return number.int64.flatMap(Int32.init(exactly:)).map(String.init)
        case .uint64: return number.uint64.map(String.init)
        case .float: return isZero || Float(text)?.isNormal == true ? text : nil
        case .decimal:
            return isZero || Self.fitsDecimal(mantissa, exponent: text[mantissa.endIndex...].dropFirst()) ? text : nil
        default: return isZero || Double(text)?.isNormal == true ? text : nil
        }
    }

    /// `Decimal` holds 38 digits, times a power of ten from -128 to 127.
    private static func fitsDecimal(_ mantissa: Substring, exponent: Substring) -> Bool {
        guard let stated = exponent.isEmpty ? 0 : Int16(exponent) else { return false }
        let digits = mantissa.filter(\.isNumber).drop { $0 == "0" }
        let fractionLength = mantissa.drop { $0 != "." }.dropFirst().count
        let trailingZeros = digits.reversed().prefix { $0 == "0" }.count
        let power = Int(stated) - fractionLength + trailingZeros
        return digits.count - trailingZeros <= 38 && power >= -128 && power <= 127
    }

    package func isWellFormed(_ text: String) -> Bool {
        switch self {
        case .url: URLText(text) != nil
        case .uuid: TextForm.matches(text.utf8, "hhhhhhhh-hhhh-hhhh-hhhh-hhhhhhhhhhhh")
        case .date: TextForm.isTimestamp(text)
        case .day: TextForm.isDay(text.utf8)
        default: true
        }
    }
}
