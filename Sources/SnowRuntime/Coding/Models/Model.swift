/// For generated code: what every model, union and enum is.
public protocol _Model: Codable, Hashable, Sendable {}

/// For generated code: a model that only lists its fields. Coding, `==` and hashing work from that list, since
/// compiling them for each model would take most of a build.
public protocol _DescribedModel: _Model {
    /// Adds every field, in the order of the spec.
    static func _describe(_ schema: _Schema)
}

/// For generated code: a model whose one stored property is a ``_Box``.
public protocol _BoxedModel: _DescribedModel, CustomReflectable {}

extension _DescribedModel {
    public init(from decoder: any Decoder) throws {
        let (schema, fields) = (_Schema.of(Self.self), try _FieldReader(decoder))
        if schema.isBoxed {
            self = unsafeBitCast(try _Box(schema, reading: fields), to: Self.self)
            return
        }
        let memory = UnsafeMutablePointer<Self>.allocate(capacity: 1)
        defer { memory.deallocate() }
        try schema.read(fields, into: memory)
        self = memory.move()
    }

    public func encode(to encoder: any Encoder) throws {
        let schema = _Schema.of(Self.self)
        try withFields(schema) { try schema.write($0, to: encoder) }
    }

    public static func == (left: Self, right: Self) -> Bool {
        let schema = _Schema.of(Self.self)
        return left.withFields(schema) { left in right.withFields(schema) { schema.areEqual(left, $0) } }
    }

    public func hash(into hasher: inout Hasher) {
        let schema = _Schema.of(Self.self)
        withFields(schema) { schema.hash($0, into: &hasher) }
    }

    /// Gives `body` the address that the offsets of the fields count from.
    fileprivate func withFields<Result>(_ schema: _Schema, _ body: (UnsafeRawPointer) throws -> Result) rethrows
        -> Result
    {
        guard schema.isBoxed else { return try withUnsafePointer(to: self) { try body($0) } }
        return try unsafeBitCast(self, to: _Box.self).withFields(body)
    }
}

extension _BoxedModel {
    /// Shows the fields as a plain struct would.
    public var customMirror: Mirror {
        let schema = _Schema.of(Self.self)
        let children: [Mirror.Child] = withFields(schema) { base in
            schema.fields.map { ($0.name, $0.value(in: base)) }
        }
        return Mirror(self, children: children, displayStyle: .struct)
    }
}
