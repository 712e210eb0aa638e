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
        self = try _Schema.of(Self.self).storedModel(from: _FieldReader(decoder))
    }

    public func encode(to encoder: any Encoder) throws {
        try withUnsafePointer(to: self) { try _Schema.of(Self.self).write($0, to: encoder) }
    }

    public static func == (left: Self, right: Self) -> Bool {
        withUnsafePointer(to: left) { left in withUnsafePointer(to: right) { _Schema.of(Self.self).areEqual(left, $0) }
        }
    }

    public func hash(into hasher: inout Hasher) {
        withUnsafePointer(to: self) { _Schema.of(Self.self).hash($0, into: &hasher) }
    }
}

extension _BoxedModel {
    var box: _Box { unsafeBitCast(self, to: _Box.self) }

    public init(from decoder: any Decoder) throws {
        self = unsafeBitCast(try _Box(.of(Self.self), reading: _FieldReader(decoder)), to: Self.self)
    }

    public func encode(to encoder: any Encoder) throws { try box.write(to: encoder) }
    public static func == (left: Self, right: Self) -> Bool { left.box.isEqual(to: right.box) }
    public func hash(into hasher: inout Hasher) { box.hash(into: &hasher) }

    /// Shows the fields as a plain struct would.
    public var customMirror: Mirror { Mirror(self, children: box.children, displayStyle: .struct) }
}
