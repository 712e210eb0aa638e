import Foundation

/// Turns the body of a reply into a result: raw for `String` and `Data`, `nil` for an optional if it is empty, else JSON.
struct BodyDecoder {
    let data: Data
    let coders: JSONCoders
    var contentType: String?

    func decode<Value: Decodable>(_ type: Value.Type, unwrapping key: String? = nil) throws -> Value {
        let isRaw: Bool = key == nil && Reply.isRaw(type)
        let isBlank: Bool = isRaw ? data.isEmpty : data.allSatisfy { $0 == 32 || $0 == 10 || $0 == 13 || $0 == 9 }
        if isBlank, let nothing = omittedValue(of: type) { return nothing }
        if isRaw {
            let raw: Any = type == Data.self || type == Data?.self ? data : try text()
            if let value = raw as? Value { return value }
        }
        guard !isBlank else { throw Mismatch("expected \(type), but the body is empty") }
        let json: Data = data.starts(with: [0xEF, 0xBB, 0xBF]) ? Data(data.dropFirst(3)) : data
        return try coders.decode(type, from: json, unwrapping: key)
    }

    private func text() throws -> String {
        let parameters: [String] = (contentType ?? "").lowercased().components(separatedBy: "charset=")
        let charset: String = String(parameters.dropFirst().first?.prefix { $0 != ";" } ?? "")
        let encoding: String.Encoding = BodyDecoder.encodings[charset.filter { $0 != "\"" && $0 != " " }] ?? .utf8
        guard let text = String(data: data, encoding: encoding) else {
            throw Mismatch("the body is not text in its charset; declare the result as Data")
        }
        return text
    }

    private static let encodings: [String: String.Encoding] = [
        "iso-8859-1": .isoLatin1, "latin1": .isoLatin1, "iso-8859-2": .isoLatin2, "windows-1250": .windowsCP1250,
        "windows-1251": .windowsCP1251, "windows-1252": .windowsCP1252, "shift_jis": .shiftJIS, "euc-jp": .japaneseEUC,
        "utf-16": .utf16, "utf-16le": .utf16LittleEndian, "utf-16be": .utf16BigEndian,
    ]
}
