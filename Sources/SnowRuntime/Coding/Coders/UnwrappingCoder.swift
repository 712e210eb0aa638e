/// Reads the value under one key of an object. An optional is `nil` wherever the path of keys ends early.
private final class UnwrappingCoder<Value>: Coder<Value>, @unchecked Sendable {
    private let key: String
    private let inner: Coder<Value>

    init(_ key: String, _ inner: Coder<Value>) { (self.key, self.inner) = (key, inner) }

    override var omitted: Value? { inner.omitted }

    override func read(_ token: Int, from reader: JSONReader) throws -> Value {
        if reader.table.firstByte(token) == JSONByte.nullStart, let omitted { return omitted }
        return try _FieldReader(.token(token, reader)).read(key, inner)
    }

    override func decode(from decoder: any Decoder) throws -> Value {
        if let omitted, try decoder.singleValueContainer().decodeNil() { return omitted }
        return try _FieldReader(decoder).read(key, inner)
    }
}

extension Coder {
    /// For `@unwrap`.
    func under(_ keys: [String]) -> Coder<Value> { keys.reversed().reduce(self) { UnwrappingCoder($1, $0) } }
}
