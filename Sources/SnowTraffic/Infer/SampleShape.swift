import SnowSemantics
import SnowSyntax

/// All that has been seen at one place of the samples. It keeps no value.
final class SampleShape {
    enum TextKind {
        case date, localTime, day, uuid, url, plain
    }

    var hasNull = false
    var hasBool = false
    /// The narrowest type that reads every number.
    var number: Scalar?
    var hasNegative = false
    /// What every string that is not empty is.
    var text: TextKind?
    var hasEmptyText = false
    /// For the elements of all arrays.
    var element: SampleShape?
    private var ownObject: SampleObject?

    var object: SampleObject? {
        get { ownObject?.representative }
        set { ownObject = newValue }
    }

    /// Whether it has been only `null` or an empty list, and so could be of any type.
    var isUnknown: Bool { !hasBool && number == nil && !hasText && object == nil && element?.isUnknown != false }

    var hasText: Bool { text != nil || hasEmptyText }

    func add(_ node: JSONNode) {
        switch node.kind {
        case .null: hasNull = true
        case .bool: hasBool = true
        case .number:
            let text = NumberText(node.raw, isQuoted: false)
            let whole =
                text?.isWrittenAsInteger == true
                ? [Scalar.int, .uint64, .decimal].first { text?.fits($0) == true } : nil
            add(number: whole ?? .double, isNegative: node.raw.first == UInt8(ascii: "-"))
        case .string:
            if node.isEmpty {
                hasEmptyText = true
            } else if text != .plain {
                add(text: node.string.flatMap(Self.kind) ?? .plain)
            }
        case .array:
            let shape = element ?? SampleShape()
            element = shape
            for child in node.elements { shape.add(child) }
        case .object:
            object = object ?? SampleObject()
            object?.add(node)
        }
    }

    private static func kind(of text: String) -> TextKind? {
        if text.isUUID { return .uuid }
        if text.hasPrefix("https://") || text.hasPrefix("http://") {
            return text.isReadAsURL && !text.utf8.contains(ASCII.space) ? .url : nil
        }
        guard text.utf8.first.map(ASCII.isDigit) == true else { return nil }
        return DateText.isDate(text, format: nil)
            ? .date
            : DateText.isDay(text, format: nil) ? .day : DateText.isDate(text, format: .zone("UTC")) ? .localTime : nil
    }

    private func add(number other: Scalar, isNegative: Bool) {
        hasNegative = hasNegative || isNegative
        number = [.double, .decimal, .uint64, .int].first { $0 == number || $0 == other }
        if number == .uint64, hasNegative { number = .decimal }
    }

    private func add(text other: TextKind) {
        text = text == nil || text == other ? other : Set([text, other]) == [.date, .localTime] ? .localTime : .plain
    }

    /// Takes in all that `other` has seen. From then on the two have their objects in common.
    func absorb(_ start: SampleShape) {
        var pending = [(self, start)]
        while let (shape, other) = pending.popLast() {
            (shape.hasNull, shape.hasBool) = (shape.hasNull || other.hasNull, shape.hasBool || other.hasBool)
            shape.hasEmptyText = shape.hasEmptyText || other.hasEmptyText
            if let number = other.number { shape.add(number: number, isNegative: other.hasNegative) }
            if let text = other.text { shape.add(text: text) }
            if let first = shape.element, let second = other.element {
                pending.append((first, second))
            } else {
                shape.element = shape.element ?? other.element
            }
            if let first = shape.object, let second = other.object {
                pending += first.absorb(second)
            } else {
                shape.object = shape.object ?? other.object
            }
        }
    }
}

/// All the objects that have been seen at one place.
final class SampleObject {
    final class Field {
        let key: String
        let shape = SampleShape()
        /// The objects that have it.
        var count = 0
        /// The last of those, so that a repeated key counts once.
        fileprivate var lastObject = 0

        init(_ key: String) { self.key = key }
    }

    /// An object with more is a map, whatever its keys look like.
    static let fieldLimit = 500

    private(set) var count = 0
    /// In the order in which they were first seen.
    private(set) var fields: [Field] = []
    private var byKey: [String: Field] = [:]
    /// For the values under keys that are ids.
    private(set) var values: SampleShape?
    private var isMap = false
    private var successor: SampleObject?

    /// The one that has absorbed it, or else itself.
    var representative: SampleObject {
        var last = self
        while let next = last.successor { last = next }
        if last !== self { successor = last }
        return last
    }

    subscript(key: String) -> Field? { byKey[key] }

    func add(_ node: JSONNode) {
        count += 1
        for (name, value) in node.members {
            let key = name.string ?? ""
            guard let field = byKey[key] ?? (isMap || key.looksLikeValue ? nil : newField(key)) else {
                values = values ?? SampleShape()
                values?.add(value)
                continue
            }
            guard field.lastObject < count else { continue }
            (field.lastObject, field.count) = (count, field.count + 1)
            field.shape.add(value)
        }
        if fields.count > Self.fieldLimit { becomeMap() }
    }

    private func newField(_ key: String) -> Field {
        let field = Field(key)
        fields.append(field)
        byKey[key] = field
        return field
    }

    func becomeMap() {
        let (old, shape) = (fields, values ?? SampleShape())
        (fields, byKey, values, isMap) = ([], [:], shape, true)
        for field in old { shape.absorb(field.shape) }
    }

    /// Returns the pairs of shapes that must then be merged too.
    func absorb(_ other: SampleObject) -> [(SampleShape, SampleShape)] {
        guard other !== self else { return [] }
        other.successor = self
        count += other.count
        var pairs: [(SampleShape, SampleShape)] = []
        if other.values != nil || isMap { values = values ?? SampleShape() }
        if let values, let theirs = other.values { pairs.append((values, theirs)) }
        for theirs in other.fields {
            let field = isMap ? nil : byKey[theirs.key] ?? newField(theirs.key)
            field?.count += theirs.count
            if let shape = field?.shape ?? values { pairs.append((shape, theirs.shape)) }
        }
        if other.isMap, let values, !isMap {
            pairs += fields.map { (values, $0.shape) }
            (fields, byKey, isMap) = ([], [:], true)
        }
        return pairs
    }
}
