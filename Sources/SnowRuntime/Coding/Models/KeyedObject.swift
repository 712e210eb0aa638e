/// An object of another decoder. A field is found under the key that the decoder's strategy makes, or else under the
/// key as the reply spells it.
final class KeyedObject {
    private let decoder: any Decoder
    private let container: KeyedDecodingContainer<FieldKey>
    /// A key strategy hides these keys from `container`, but not from a dictionary.
    private var spelled: [String: Unread]?

    init(_ decoder: any Decoder) throws {
        try Cancellation.current?.step()
        self.decoder = decoder
        container = try decoder.container(keyedBy: FieldKey.self)
    }

    func contains(_ key: String) throws -> Bool {
        if container.contains(FieldKey(key)) { return true }
        if spelled == nil { spelled = try decoder.singleValueContainer().decode([String: Unread].self) }
        return spelled?[key] != nil
    }

    func isNull(_ key: String) throws -> Bool {
        try asSpelled(key)?.isNull ?? container.decodeNil(forKey: FieldKey(key))
    }

    func read<Value>(_ key: String, _ coder: Coder<Value>) throws -> Value {
        try asSpelled(key) == nil ? coder.decode(FieldKey(key), in: container) : readAsSpelled(key, coder)
    }

    @inline(never)
    private func readAsSpelled<Value>(_ key: String, _ coder: Coder<Value>) throws -> Value {
        let members: [String: Wanted<Value>] = try wantedKey.withValue(key) {
            try Wire.using(coder) { try decoder.singleValueContainer().decode([String: Wanted<Value>].self) }
        }
        return try members[key]?.wire?.value ?? coder.decode(FieldKey(key), in: container)
    }

    /// The member, if only its own spelling finds it.
    private func asSpelled(_ key: String) -> Unread? {
        spelled?[key].flatMap { container.contains(FieldKey(key)) ? nil : $0 }
    }
}

/// Decodes from any value, without a look inside it.
struct Unread: Decodable {
    let isNull: Bool

    init(from decoder: any Decoder) throws { isNull = try decoder.singleValueContainer().decodeNil() }
}

private let wantedKey = TaskLocal<String>(wrappedValue: "")

/// A member of an object, decoded only if it is the wanted one.
private struct Wanted<Value>: Decodable {
    let wire: Wire<Value>?

    init(from decoder: any Decoder) throws {
        wire = decoder.codingPath.last?.stringValue == wantedKey.get() ? try Wire(from: decoder) : nil
    }
}
