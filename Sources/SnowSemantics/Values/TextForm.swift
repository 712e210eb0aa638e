import SnowSyntax

/// The forms that text must have on the wire.
package enum TextForm {
    /// An RFC 9110 token, as header names, cookie names and authentication schemes are.
    package static func isToken(_ text: String) -> Bool {
        !text.isEmpty
            && text.utf8.allSatisfy { ASCII.isLetter($0) || ASCII.isDigit($0) || "!#$%&'*+-.^_`|~".utf8.contains($0) }
    }

    static func isHeaderValue(_ text: String) -> Bool {
        !text.utf8.contains { ASCII.isControl($0) && $0 != ASCII.tab }
    }

    /// `type/subtype`, with any parameters.
    package static func isMediaType(_ text: String) -> Bool {
        let parts = text.prefix { $0 != ";" && $0 != " " }.split(separator: "/", omittingEmptySubsequences: false)
        return parts.count == 2 && parts.allSatisfy { isToken(String($0)) } && isHeaderValue(text)
    }

    package static func isJSONType(_ mediaType: String) -> Bool {
        let name = mediaType.prefix { $0 != ";" && $0 != " " }.lowercased()
        return name == "application/json" || name.hasSuffix("+json")
    }

    /// Whether RFC 3986 allows `byte` in a path or query as it is.
    static func isURLCharacter(_ byte: UInt8) -> Bool {
        ASCII.isLetter(byte) || byte == ASCII.slash || ASCII.isDigit(byte) || "-._~!$&'()*+,;=:@?%".utf8.contains(byte)
    }

    /// The offset of the first `%` that does not start an escape.
    static func firstBadEscape(in bytes: [UInt8]) -> Int? {
        bytes.indices.first { bytes[$0] == ASCII.percent && PercentEncoding.escapedByte(in: bytes, at: $0) == nil }
    }

    /// In `pattern`, `d` stands for a digit and `h` for a hexadecimal one.
    static func matches(_ bytes: some Collection<UInt8>, _ pattern: String) -> Bool {
        bytes.elementsEqual(pattern.unicodeScalars) { byte, symbol in
            symbol == "d" ? ASCII.isDigit(byte) : symbol == "h" ? ASCII.isHexDigit(byte) : UInt32(byte) == symbol.value
        }
    }

    static func isDay(_ text: some Collection<UInt8>) -> Bool {
        guard matches(text, "dddd-dd-dd") else { return false }
        let parts = numbers(in: text)
        let (year, month, day) = (parts[0], parts[1], parts[2])
        return year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= days(inMonth: month, of: year)
    }

    package static func days(inMonth month: Int, of year: Int) -> Int {
        let isLeapYear = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
        return month == 2 ? (isLeapYear ? 29 : 28) : month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31
    }

    /// RFC 3339's `date-time`.
    static func isTimestamp(_ text: String) -> Bool {
        let bytes = Array(text.uppercased().utf8)
        let time = bytes.dropFirst(10).prefix(9)
        guard isDay(bytes.prefix(10)), matches(time, "Tdd:dd:dd"), zip(numbers(in: time), [23, 59, 60]).allSatisfy(<=)
        else { return false }
        var zone = bytes.dropFirst(19)
        if matches(zone.prefix(2), ".d") { zone = zone.dropFirst().drop(while: ASCII.isDigit) }
        return matches(zone, "Z")
            || (matches(zone, "+dd:dd") || matches(zone, "-dd:dd")) && zip(numbers(in: zone), [23, 59]).allSatisfy(<=)
    }

    private static func numbers(in text: some Collection<UInt8>) -> [Int] {
        text.split { !ASCII.isDigit($0) }.map { $0.reduce(0) { $0 * 10 + Int($1 - ASCII.zero) } }
    }
}

/// An absolute URL that `URL(string:)` accepts on every supported system, so strictly RFC 3986.
package struct URLText {
    /// In lower case.
    package let scheme: String
    /// In lower case, and empty for a URL such as `mailto:a@b`. An IPv6 address keeps its brackets.
    package private(set) var host = ""
    package private(set) var hasUserInfo = false
    /// As written, with its escapes.
    package private(set) var path = ""
    /// As written, without the `?`.
    package private(set) var query = ""
    package let hasFragment: Bool

    package init?(_ text: String) {
        let bytes = Array(text.utf8)
        guard let colon = bytes.firstIndex(of: ASCII.colon), ASCII.isLetter(bytes[0]), colon + 1 < bytes.count,
            bytes[..<colon].allSatisfy({ ASCII.isLetter($0) || ASCII.isDigit($0) || "+-.".utf8.contains($0) }),
            TextForm.firstBadEscape(in: bytes) == nil
        else { return nil }
        scheme = String(decoding: bytes[..<colon], as: UTF8.self).lowercased()
        var rest = bytes[(colon + 1)...]
        hasFragment = rest.contains(ASCII.hash)
        if rest.starts(with: "//".utf8) {
            let authority = rest.dropFirst(2).prefix { !"/?#".utf8.contains($0) }
            rest = rest[authority.endIndex...]
            guard readAuthority(authority) else { return nil }
        }
        let parts = rest.prefix { $0 != ASCII.hash }
        let pathBytes = parts.prefix { $0 != ASCII.questionMark }
        path = String(decoding: pathBytes, as: UTF8.self)
        query = String(decoding: parts.dropFirst(pathBytes.count + 1), as: UTF8.self)
        if let hash = rest.firstIndex(of: ASCII.hash) { rest.remove(at: hash) }
        guard rest.allSatisfy(TextForm.isURLCharacter), !host.isEmpty || !isWeb else { return nil }
    }

    /// Whether a request can be sent to it.
    package var isWeb: Bool { ["http", "https", "ws", "wss"].contains(scheme) }

    private mutating func readAuthority(_ authority: ArraySlice<UInt8>) -> Bool {
        let parts = authority.split(separator: UInt8(ascii: "@"), omittingEmptySubsequences: false)
        guard parts.count <= 2, let address = parts.last, parts.dropLast().joined().allSatisfy(TextForm.isURLCharacter)
        else { return false }
        hasUserInfo = parts.count == 2
        var name = address.prefix { $0 != ASCII.colon }
        if address.first == UInt8(ascii: "["), let end = address.firstIndex(of: UInt8(ascii: "]")) {
            name = address[...end]
            let inner = name.dropFirst().dropLast()
            guard inner.contains(ASCII.colon),
                inner.allSatisfy({ ASCII.isHexDigit($0) || $0 == ASCII.colon || $0 == ASCII.dot })
            else { return false }
        } else if !name.allSatisfy({ ASCII.isLetter($0) || ASCII.isDigit($0) || "-._~".utf8.contains($0) }) {
            return false
        }
        host = String(decoding: name, as: UTF8.self).lowercased()
        let port = address[name.endIndex...]
        return port.isEmpty
            || port.first == ASCII.colon && port.dropFirst().allSatisfy(ASCII.isDigit)
                && UInt16(String(decoding: port.dropFirst(), as: UTF8.self)) != nil
    }
}
