import Foundation

extension Redactor {
    /// Any text, with the secrets hidden that it holds as JSON or that are known.
    ///
    /// It looks only for strings and for what follows `"key":`. So it leaves all other bytes as they are, and also
    /// serves JSON that is cut short, comes in lines or stands inside other text.
    mutating func text(_ bytes: [UInt8], in scope: Scope) -> [UInt8] {
        var shown: [UInt8] = []
        var (copied, index) = (0, 0)
        /// The key whose value starts at `index`.
        var key: String?
        while index < bytes.count {
            let first: UInt8 = bytes[index]
            guard first == JSONByte.quote || key != nil else {
                index += 1
                continue
            }
            let owner: String? = key.take()
            let isScalar: Bool = first == JSONByte.quote || JSONByte.startsNumber(first)
            let mayListFaults: Bool = scope == .reply && first == JSONByte.arrayStart
            let isValue: Bool = isScalar || first == JSONByte.objectStart || first == JSONByte.arrayStart
            let isNamed: Bool =
                owner.map {
                    isValue && !mayListFaults ? names.isSecret($0) : names.isMarked($0, inReply: scope == .reply)
                } ?? false
            guard first == JSONByte.quote || (isNamed && first != JSONByte.nullStart) else { continue }

            let end: Int = Redactor.endOfValue(at: index, in: bytes)
            let next: Int = Redactor.skippingSpace(from: end, in: bytes)
            let content: String = Redactor.content(of: bytes[index..<end])
            if owner == nil, next < bytes.count, bytes[next] == JSONByte.colon {
                (key, index) = (content, Redactor.skippingSpace(from: next + 1, in: bytes))
                continue
            }
            let isWhollySecret: Bool = isNamed || scope == .credentials || Secrets.isWebToken(content)
            if isWhollySecret, isScalar { known.insert(content) }
            if isWhollySecret, !isScalar { _ = text(Array(bytes[index..<end]), in: .credentials) }
            // Behind escapes, the search for known values at the end would miss it.
            let isEscaped: Bool = bytes[index..<end].contains(JSONByte.backslash)
            let replacement: String = isWhollySecret ? Hidden.mark : isEscaped ? known.hidden(in: content) : content
            if replacement != content {
                shown += bytes[copied..<index]
                shown += (try? JSONCoders.standard.encode(replacement)) ?? Data()
                copied = end
            }
            index = end
        }
        shown += bytes[copied...]
        return known.hidden(in: shown)
    }

    /// A string without its quotes and escapes, and any other value as it is written.
    private static func content(of value: ArraySlice<UInt8>) -> String {
        guard value.first == JSONByte.quote else { return String(decoding: value, as: UTF8.self) }
        if value.contains(JSONByte.backslash),
            let text = try? JSONCoders.standard.decode(String.self, from: Data(value))
        {
            return text
        }
        return String(decoding: value.dropFirst().dropLast(), as: UTF8.self)
    }

    private static func skippingSpace(from start: Int, in bytes: [UInt8]) -> Int {
        bytes[start...].firstIndex { !JSONByte.isWhitespace($0) } ?? bytes.count
    }

    /// It is past `start`, and at most the end of `bytes`.
    private static func endOfValue(at start: Int, in bytes: [UInt8]) -> Int {
        var (index, depth, isInString) = (start, 0, false)
        while index < bytes.count {
            let byte: UInt8 = bytes[index]
            let closes: Bool = byte == JSONByte.objectEnd || byte == JSONByte.arrayEnd
            if !isInString, depth == 0, index > start, closes || byte == JSONByte.comma || JSONByte.isWhitespace(byte) {
                break
            }
            index += isInString && byte == JSONByte.backslash ? 2 : 1
            if byte == JSONByte.quote { isInString.toggle() }
            if isInString { continue }
            if byte == JSONByte.objectStart || byte == JSONByte.arrayStart { depth += 1 }
            if closes { depth -= 1 }
            if depth <= 0, closes || byte == JSONByte.quote { break }
        }
        return min(index, bytes.count)
    }
}
