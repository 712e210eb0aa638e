import Foundation

/// For generated code: reads the fields of one object.
public final class _FieldReader {
    private enum Object {
        /// `escapedKeys` serves an object with a key that cannot be compared byte by byte.
        case token(Int, JSONReader, escapedKeys: [String: Int]?)
        case keyed(KeyedObject)
    }

    private let source: Source
    private let object: Object
    private let search: VariantSearch?

    public convenience init(_ decoder: any Decoder) throws { try self.init(Source(decoder)) }

    init(_ source: Source) throws {
        self.source = source
        search = source.search
        switch source {
        case .decoder(let decoder):
            object = .keyed(try KeyedObject(decoder))
        case .token(let token, let reader):
            try reader.expect(JSONByte.objectStart, at: token, for: [String: Any].self)
            var escapedKeys: [String: Int]?
            if !reader.table.tokens[token].isPlain {
                var keys: [String: Int] = [:]
                try reader.forEachMember(of: token) { key, value in keys[key] = keys[key] ?? value }
                escapedKeys = keys
            }
            object = .token(token, reader, escapedKeys: escapedKeys)
        }
    }

    /// A field without a default. Only an optional or a `Patch` may be missing.
    public func read<Value: Decodable>(_ key: String, dates: _DateFormat = .rfc3339) throws -> Value {
        try read(key, .shared(dates))
    }

    /// A field with a default, which stands in for a missing key and, except in a `Patch`, for `null`.
    public func read<Value: Decodable>(_ key: String, or fallback: Value, dates: _DateFormat = .rfc3339) throws -> Value
    {
        try read(key, .shared(dates), or: fallback)
    }

    /// A `const` field, which may be missing but may not differ.
    public func expect<Value: Codable & Equatable>(_ key: String, _ value: Value, dates: _DateFormat = .rfc3339) throws
    {
        try expect(key, .shared(dates), toBe: value)
    }

    func read<Value>(_ key: String, _ coder: Coder<Value>) throws -> Value {
        if let member = try find(key) { return try member.read(coder) }
        if let omitted = coder.omitted { return omitted }
        throw source.error {
            DecodingError.keyNotFound(
                FieldKey(key), .init(codingPath: $0, debugDescription: "The key \"\(key)\" is missing."))
        }
    }

    func read<Value>(_ key: String, _ coder: Coder<Value>, or fallback: Value) throws -> Value {
        guard let member = try find(key), try coder.keepsNull || !member.isNull() else { return fallback }
        return try member.read(coder)
    }

    func expect<Value: Equatable>(_ key: String, _ coder: Coder<Value>, toBe value: Value) throws {
        guard let member = try find(key) else {
            // The model always sends its constant, so an object without it is more likely another variant.
            if !coder.isOmitted(value) { search?.record(isKnown: false) }
            return
        }
        guard try member.isNull() || member.read(coder) == value else {
            throw source.error { Mismatch("expected the constant \(value)").error(at: $0 + [FieldKey(key)]) }
        }
        search?.record(isKnown: true)
    }

    private func find(_ key: String) throws -> Member? {
        let member: Member? =
            switch object {
            case .token(let token, let reader, nil): reader.table.member(key, of: token).map { .token($0, reader) }
            case .token(_, let reader, let escapedKeys?): escapedKeys[key].map { .token($0, reader) }
            case .keyed(let keyed): try keyed.contains(key) ? .keyed(key, keyed) : nil
            }
        if member != nil { search?.recordField() }
        return member
    }
}

private enum Member {
    case token(Int, JSONReader)
    case keyed(String, KeyedObject)

    func isNull() throws -> Bool {
        switch self {
        case .token(let token, let reader): reader.table.firstByte(token) == JSONByte.nullStart
        case .keyed(let key, let object): try object.isNull(key)
        }
    }

    func read<Value>(_ coder: Coder<Value>) throws -> Value {
        switch self {
        case .token(let token, let reader): try coder.read(token, from: reader)
        case .keyed(let key, let object): try object.read(key, coder)
        }
    }
}
