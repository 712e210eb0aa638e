import Foundation

/// How a service reads and writes JSON: with Snow's own reader and writer, unless the app gave it a coder.
struct JSONCoders: Sendable {
    static let standard = JSONCoders(decoder: nil, encoder: nil)

    private let decoder: JSONDecoder?
    private let encoder: JSONEncoder?

    init(decoder: JSONDecoder?, encoder: JSONEncoder?) {
        self.decoder = decoder
        self.encoder = encoder.map(JSONCoders.keepingStatedKeys)
    }

    /// Decodes the whole of `data`, or the member `key` of it.
    func decode<Value: Decodable>(_ type: Value.Type, from data: Data, unwrapping key: String? = nil) throws -> Value {
        try Cancellation.watching { cancellation in
            try data.withUnsafeBytes { (text: UnsafeRawBufferPointer) in
                let coder = Coder<Value>.shared()
                let table: JSONTable? = try JSONTable(text, cancellation)
                defer { table?.deallocate() }
                let decode = { () throws -> Value in
                    guard let table, decoder == nil, key != nil || !coder.isForeign else {
                        return try Cancellation.$current.withValue(cancellation) {
                            try decodeWithFoundation(data, table, coder, unwrapping: key)
                        }
                    }
                    return try JSONReader.reading(table, cancellation) { reader in
                        guard let key else { return try coder.read(0, from: reader) }
                        return try _FieldReader(.token(0, reader)).read(key, coder)
                    }
                }
                // The `Decodable` conformance of a hand-written type may be isolated to the main actor.
                let staysHere: Bool =
                    table.map { $0.depth <= Nesting.shallow } == true || (coder.isForeign && Thread.isMainThread)
                return try staysHere ? decode() : Nesting.onLargeStack(decode)
            }
        }
    }

    /// Without a `table`, the text is malformed, or in a form that only Foundation reads, such as UTF-16 or JSON5.
    private func decodeWithFoundation<Value: Decodable>(
        _ data: Data, _ table: JSONTable?, _ coder: Coder<Value>, unwrapping key: String?
    ) throws -> Value {
        let decoder: JSONDecoder = decoder ?? JSONDecoder()
        do {
            if let key {
                return try unwrappedKey.withValue(key) { try decoder.decode(Unwrapped<Value>.self, from: data).value }
            }
            return try coder.isForeign
                ? decoder.decode(Value.self, from: data)
                : Wire.using(coder) { try decoder.decode(Wire<Value>.self, from: data).value }
        } catch let error as DecodingError {
            func isJSON(_ text: Data) -> Bool { (try? decoder.decode(Unread.self, from: text)) != nil }
            if let table { throw table.explaining(error) }
            throw isJSON(data) ? error : Mismatch(notJSON: data, isJSON: isJSON).error(at: [])
        }
    }

    func encode<Value: Encodable>(_ value: Value, dates: _DateFormat = .rfc3339) throws -> Data {
        let coder = Coder<Value>.shared(dates)
        guard let encoder else { return try JSONWriter.data(of: value, coder) }
        return try Nesting.withRoom(for: value, coder) {
            try coder.isForeign ? encoder.encode(value) : encoder.encode(Wire(value, coder))
        }
    }

    private static func keepingStatedKeys(_ original: JSONEncoder) -> JSONEncoder {
        let strategy: JSONEncoder.KeyEncodingStrategy = original.keyEncodingStrategy
        if case .useDefaultKeys = strategy { return original }
        let copy = JSONEncoder()
        copy.outputFormatting = original.outputFormatting
        copy.dateEncodingStrategy = original.dateEncodingStrategy
        copy.dataEncodingStrategy = original.dataEncodingStrategy
        copy.nonConformingFloatEncodingStrategy = original.nonConformingFloatEncodingStrategy
        copy.userInfo = original.userInfo
        let converted = Locked<[String: String]>([:])
        copy.keyEncodingStrategy = .custom { path in
            guard let key = path.last, (key as? FieldKey)?.isStated != true else { return path.last ?? FieldKey("") }
            if case .custom(let convert) = original.keyEncodingStrategy { return convert(path) }
            let name: String = key.stringValue
            if let known = converted.withLock({ $0[name] }) { return FieldKey(known) }
            // Foundation shows its conversion only by encoding something.
            let probe: Data? = try? original.encode(JSONObject(members: [.init(name: name, value: 0, isStated: false)]))
            let spelled: String =
                probe.flatMap { try? JSONDecoder().decode([String: Int].self, from: $0) }?.first?.key ?? name
            converted.withLock { $0[name] = spelled }
            return FieldKey(spelled)
        }
        return copy
    }
}

private let unwrappedKey = TaskLocal<String>(wrappedValue: "")

private struct Unwrapped<Value: Decodable>: Decodable {
    let value: Value

    init(from decoder: any Decoder) throws { value = try _FieldReader(decoder).read(unwrappedKey.get()) }
}
