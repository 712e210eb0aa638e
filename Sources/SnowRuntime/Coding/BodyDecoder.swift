import Foundation

/// Turns the body of a reply into a result: raw for `String` and `Data`, `nil` for an optional if it is empty, else JSON.
struct BodyDecoder {
    let data: Data
    let coders: JSONCoders
    var contentType: String?

    func decode<Value: Decodable>(_ type: Value.Type, unwrapping key: String? = nil) throws -> Value {
        let isRaw: Bool = key == nil && Reply.isRaw(type)
        let content: Data = !isRaw && data.starts(with: [0xEF, 0xBB, 0xBF]) ? Data(data.dropFirst(3)) : data
        let first: UInt8? = content.first { isRaw || !JSONByte.isWhitespace($0) }
        if first == nil, let nothing = Coder<Value>.shared().omitted { return nothing }
        if isRaw {
            let raw: Any = type == Data.self || type == Data?.self ? data : try text()
            if let value = raw as? Value { return value }
        }
        guard first != nil else { throw Mismatch("expected \(type), but the body is empty") }
        return try coders.decode(type, from: content, unwrapping: key)
    }

    private func text() throws -> String {
        let charset: String = HeaderParameters(contentType ?? "")["charset"]?.lowercased() ?? ""
        guard let text = String(data: data, encoding: BodyDecoder.encodings[charset] ?? .utf8) else {
            var mismatch = Mismatch("the body is not text in its charset; declare the result as Data")
            mismatch.isOfFormat = true
            throw mismatch
        }
        return text
    }

    private static let encodings: [String: String.Encoding] = [
        "iso-8859-1": .isoLatin1, "latin1": .isoLatin1, "iso-8859-2": .isoLatin2, "windows-1250": .windowsCP1250,
        "windows-1251": .windowsCP1251, "windows-1252": .windowsCP1252, "shift_jis": .shiftJIS, "euc-jp": .japaneseEUC,
        "utf-16": .utf16, "utf-16le": .utf16LittleEndian, "utf-16be": .utf16BigEndian,
    ]
}
