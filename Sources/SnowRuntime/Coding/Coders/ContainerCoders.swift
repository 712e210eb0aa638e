extension Optional: Coded {
    static func makeCoder(_ dates: _DateFormat) -> Coder<Self> { OptionalCoder<Wrapped>(.shared(dates)) }
}

private final class OptionalCoder<Wrapped>: Coder<Wrapped?>, @unchecked Sendable {
    private let wrapped: Coder<Wrapped>

    init(_ wrapped: Coder<Wrapped>) { self.wrapped = wrapped }

    override var isForeign: Bool { wrapped.isForeign }
    override var omitted: Wrapped?? { .some(nil) }

    override func isOmitted(_ value: Wrapped?) -> Bool { value == nil }

    override func read(_ token: Int, from reader: JSONReader) throws -> Wrapped? {
        reader.table.firstByte(token) == JSONByte.nullStart ? nil : .some(try wrapped.read(token, from: reader))
    }

    override func write(_ value: Wrapped?, to writer: JSONWriter) throws {
        if let value { try wrapped.write(value, to: writer) } else { writer.output.append(bare: "null") }
    }

    override func decode(from decoder: any Decoder) throws -> Wrapped? {
        try decoder.singleValueContainer().decodeNil() ? nil : .some(wrapped.decode(from: decoder))
    }

    override func decode(_ key: FieldKey, in container: KeyedDecodingContainer<FieldKey>) throws -> Wrapped? {
        try container.decodeNil(forKey: key) ? nil : .some(wrapped.decode(key, in: container))
    }

    override func encode(_ value: Wrapped?, to encoder: any Encoder) throws {
        if let value { return try wrapped.encode(value, to: encoder) }
        var container = encoder.singleValueContainer()
        try container.encodeNil()
    }

    override func encode(_ value: Wrapped?, _ key: FieldKey, in container: inout KeyedEncodingContainer<FieldKey>)
        throws
    {
        if let value { try wrapped.encode(value, key, in: &container) } else { try container.encodeNil(forKey: key) }
    }
}

extension Patch: Coded {
    static func makeCoder(_ dates: _DateFormat) -> Coder<Self> { PatchCoder<Value>(.shared(dates)) }
}

private final class PatchCoder<Wrapped>: Coder<Patch<Wrapped>>, @unchecked Sendable {
    private let optional: Coder<Wrapped?>

    init(_ optional: Coder<Wrapped?>) { self.optional = optional }

    override var omitted: Patch<Wrapped>? { .absent }
    override var keepsNull: Bool { true }

    override func isOmitted(_ patch: Patch<Wrapped>) -> Bool { if case .absent = patch { true } else { false } }

    override func read(_ token: Int, from reader: JSONReader) throws -> Patch<Wrapped> {
        Patch(try optional.read(token, from: reader))
    }

    override func write(_ patch: Patch<Wrapped>, to writer: JSONWriter) throws {
        try optional.write(patch.value, to: writer)
    }

    override func decode(from decoder: any Decoder) throws -> Patch<Wrapped> {
        Patch(try optional.decode(from: decoder))
    }

    override func encode(_ patch: Patch<Wrapped>, to encoder: any Encoder) throws {
        try optional.encode(patch.value, to: encoder)
    }
}

extension Array: Coded {
    static func makeCoder(_ dates: _DateFormat) -> Coder<Self> {
        let element = Coder<Element>.shared(dates)
        return element.isForeign ? ForeignCoder() : ArrayCoder(element)
    }
}

final class ArrayCoder<Element>: Coder<[Element]>, @unchecked Sendable {
    private let element: Coder<Element>

    init(_ element: Coder<Element>) { self.element = element }

    override func read(_ token: Int, from reader: JSONReader) throws -> [Element] {
        try reader.expect(JSONByte.arrayStart, at: token, for: [Any].self)
        var count = 0
        try reader.forEachElement(of: token) { _ in count += 1 }
        var elements: [Element] = []
        elements.reserveCapacity(count)
        try reader.forEachElement(of: token) { elements.append(try element.read($0, from: reader)) }
        return elements
    }

    override func write(_ elements: [Element], to writer: JSONWriter) throws {
        try writer.open(JSONByte.arrayStart)
        var index = 0
        while index < elements.count {
            try writer.element(at: index) { try element.write(elements[index], to: writer) }
            index += 1
        }
        writer.close(JSONByte.arrayEnd)
    }

    override func decode(from decoder: any Decoder) throws -> [Element] {
        try Wire.using(element) { try [Wire<Element>](from: decoder).map { $0.value } }
    }

    override func encode(_ elements: [Element], to encoder: any Encoder) throws {
        try elements.map { Wire($0, element) }.encode(to: encoder)
    }
}

extension Dictionary: Coded where Key == String {
    static func makeCoder(_ dates: _DateFormat) -> Coder<Self> {
        let member = Coder<Value>.shared(dates)
        return member.isForeign ? ForeignCoder() : DictionaryCoder(member)
    }
}

/// It hands another coder a dictionary, whose keys no key strategy touches.
final class DictionaryCoder<Member>: Coder<[String: Member]>, @unchecked Sendable {
    private let member: Coder<Member>

    init(_ member: Coder<Member>) { self.member = member }

    override func read(_ token: Int, from reader: JSONReader) throws -> [String: Member] {
        try reader.expect(JSONByte.objectStart, at: token, for: [String: Any].self)
        var members: [String: Member] = [:]
        try reader.forEachMember(of: token) { key, value in
            // The first of a repeated key wins.
            if members.index(forKey: key) == nil {
                members.updateValue(try member.read(value, from: reader), forKey: key)
            }
        }
        return members
    }

    override func write(_ members: [String: Member], to writer: JSONWriter) throws {
        try writer.open(JSONByte.objectStart)
        for (key, value) in members.sorted(by: { JSONWriter.isInOrder($0.key, $1.key) }) {
            try writer.member(key) { try member.write(value, to: writer) }
        }
        writer.close(JSONByte.objectEnd)
    }

    override func decode(from decoder: any Decoder) throws -> [String: Member] {
        try Wire.using(member) {
            try decoder.singleValueContainer().decode([String: Wire<Member>].self).mapValues { $0.value }
        }
    }

    override func encode(_ members: [String: Member], to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(members.mapValues { Wire($0, member) })
    }
}
