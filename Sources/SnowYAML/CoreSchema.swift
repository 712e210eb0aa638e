import SnowJSON
import SnowSyntax

/// The types that YAML 1.2 gives to plain scalars. `no`, `on`, `1_000`, `12:30` and dates are strings.
enum CoreSchema {
    static func resolve(_ text: String) -> JSONValue.Kind {
        guard let first = text.utf8.first else { return .null }
        if ASCII.isDigit(first) || first == ASCII.minus || first == ASCII.plus || first == ASCII.dot {
            return number(text).map { .number($0) } ?? .string(text)
        }
        guard text.utf8.count <= 5 else { return .string(text) }
        switch text {
        case "null", "Null", "NULL", "~": return .null
        case "true", "True", "TRUE": return .bool(true)
        case "false", "False", "FALSE": return .bool(false)
        default: return .string(text)
        }
    }

    /// The number in JSON's syntax, with every digit kept.
    private static func number(_ text: String) -> String? {
        var rest = text.utf8[...]
        if text.hasPrefix("0x") || text.hasPrefix("0o") {
            guard rest.dropFirst(2).allSatisfy(ASCII.isHexDigit) else { return nil }
            return UInt64(text.dropFirst(2), radix: text.hasPrefix("0x") ? 16 : 8).map { String($0) }
        }
        func take(_ symbols: UInt8...) -> String? {
            guard let first = rest.first, symbols.contains(first) else { return nil }
            return String(Unicode.Scalar(rest.removeFirst()))
        }
        func takeDigits() -> String {
            let digits = rest.prefix(while: ASCII.isDigit)
            rest = rest[digits.endIndex...]
            return String(decoding: digits, as: UTF8.self)
        }
        let sign = take(ASCII.minus, ASCII.plus) == "-" ? "-" : ""
        let whole = takeDigits()
        let fraction = take(ASCII.dot).map { _ in takeDigits() }
        guard !whole.isEmpty || fraction?.isEmpty == false else { return nil }
        let significant = whole.drop { $0 == "0" }
        var result = sign + (significant.isEmpty ? "0" : significant)
        if let fraction { result += fraction.isEmpty ? ".0" : "." + fraction }
        if let letter = take(UInt8(ascii: "e"), UInt8(ascii: "E")) {
            result += letter + (take(ASCII.minus, ASCII.plus) ?? "")
            let exponent = takeDigits()
            guard !exponent.isEmpty else { return nil }
            result += exponent
        }
        return rest.isEmpty ? result : nil
    }
}
