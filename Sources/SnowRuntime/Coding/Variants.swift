/// For generated code: an open or closed enum. An open one has an `init(rawValue:)` that cannot fail.
public protocol _Enum: _Model, RawRepresentable, CaseIterable where RawValue: Codable & Hashable {}

extension _Enum {
    /// For generated code: the declared case with this value.
    public static func _declared(_ rawValue: RawValue) -> Self? { allCases.first { $0.rawValue == rawValue } }

    fileprivate init(rawValueIn decoder: any Decoder) throws {
        let rawValue = try decoder.singleValueContainer().decode(RawValue.self)
        guard let value = Self(rawValue: rawValue) else {
            throw Mismatch("not a case of \(Self.self)").error(at: decoder.codingPath)
        }
        Fit.current?.record(isKnown: Self._declared(rawValue) != nil)
        self = value
    }
}

// One extension for each raw type, since only these are more specific than the standard library's.
extension _Enum where RawValue == String {
    public init(from decoder: any Decoder) throws { try self.init(rawValueIn: decoder) }
}

extension _Enum where RawValue == Int {
    public init(from decoder: any Decoder) throws { try self.init(rawValueIn: decoder) }
}

/// For generated code: decodes a tagged union.
public struct _TaggedReader<Tag: Decodable> {
    public let tag: Tag
    private let key: String
    private let decoder: any Decoder

    public init(_ decoder: any Decoder, _ key: String) throws {
        tag = try _FieldReader(decoder).read(key)
        self.key = key
        self.decoder = decoder
    }

    public func payload<Payload: Decodable>() throws -> Payload {
        Fit.current?.record(isKnown: true)
        return try Payload(from: decoder)
    }

    /// The whole object, for the catch-all case of an open union.
    public func unknown() throws -> JSON {
        Fit.current?.record(isKnown: false)
        return try JSON(from: decoder)
    }

    /// What a closed union throws for a tag that it does not declare.
    public func undeclared() -> any Error {
        Mismatch("not a declared tag").error(at: decoder.codingPath + [FieldKey(key)])
    }
}

/// For generated code: encodes a union.
public struct _VariantWriter {
    private let encoder: any Encoder

    public init(_ encoder: any Encoder) { self.encoder = encoder }

    /// A tagged variant. The payload comes second, so that its own tag field wins.
    public func write<Tag: Encodable>(_ key: String, _ tag: Tag, _ payload: (any Encodable)? = nil) throws {
        try _FieldWriter(encoder).write(key, tag, stated: true)
        try payload?.encode(to: encoder)
    }

    /// An untagged variant, or the object that the catch-all case of a tagged union kept.
    public func write<Payload: Encodable>(_ payload: Payload) throws { try Wire(payload).encode(to: encoder) }
}
