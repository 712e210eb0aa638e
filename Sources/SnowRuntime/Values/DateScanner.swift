/// Reads the parts of a date from left to right.
struct DateScanner {
    private let bytes: UnsafeBufferPointer<UInt8>
    private var index = 0

    /// What `read` gives, if it reads the whole of `text`.
    static func scan<Value>(_ text: String, _ read: (inout DateScanner) -> Value?) -> Value? {
        var text: String = text
        return text.withUTF8 { bytes in
            var scanner = DateScanner(bytes: bytes)
            let value: Value? = read(&scanner)
            return scanner.isAtEnd ? value : nil
        }
    }

    var isAtEnd: Bool { index == bytes.count }
    private var next: UInt8 { isAtEnd ? 0 : bytes[index] }

    mutating func skip(anyOf choices: StaticString) -> Bool {
        var choice: Int = choices.utf8CodeUnitCount
        while choice > 0, choices.utf8Start[choice - 1] != next { choice -= 1 }
        if choice > 0 { index += 1 }
        return choice > 0
    }

    mutating func number(digits: Int) -> Int? {
        var (value, left) = (0, digits)
        while left > 0 {
            guard JSONByte.isDigit(next) else { return nil }
            (value, left, index) = (value * 10 + Int(next - JSONByte.zero), left - 1, index + 1)
        }
        return value
    }

    /// At least one digit, and at most two.
    mutating func shortNumber() -> Int? {
        number(digits: 1).map { first in number(digits: 1).map { first * 10 + $0 } ?? first }
    }

    /// Letters match in either case.
    mutating func skip(_ text: String) -> Bool {
        func folded(_ byte: UInt8) -> UInt8 { byte >= 0x41 && byte <= 0x5A ? byte | 0x20 : byte }
        guard bytes[index...].starts(with: text.utf8, by: { folded($0) == folded($1) }) else { return false }
        index += text.utf8.count
        return true
    }

    mutating func day() -> Day? {
        guard let year = number(digits: 4), skip(anyOf: "-"), let month = number(digits: 2), skip(anyOf: "-"),
            let day = number(digits: 2)
        else { return nil }
        return Day(year: year, month: month, day: day)
    }

    mutating func fraction() -> Double? {
        skip(anyOf: ".") ? fractionDigits() : 0
    }

    mutating func fractionDigits() -> Double? {
        var numerator: Double = 0
        var denominator: Double = 1
        while let digit = number(digits: 1) {
            guard denominator < 1e15 else { continue }
            numerator = numerator * 10 + Double(digit)
            denominator *= 10
        }
        return denominator > 1 ? numerator / denominator : nil
    }

    /// Seconds east of UTC. Also takes `+0100` and `+01`, which `strftime` and PostgreSQL write.
    mutating func offset() -> Int? {
        if skip(anyOf: "Zz") { return 0 }
        let sign: Int = next == UInt8(ascii: "-") ? -1 : 1
        guard skip(anyOf: "+-"), let hours = number(digits: 2), hours < 24 else { return nil }
        if next != UInt8(ascii: ":"), !JSONByte.isDigit(next) { return sign * hours * 3600 }
        _ = skip(anyOf: ":")
        guard let minutes = number(digits: 2), minutes < 60 else { return nil }
        return sign * (hours * 3600 + minutes * 60)
    }
}
