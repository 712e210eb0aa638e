import SnowJSON

/// A JSON object under construction. Its keys keep their order, and setting `nil` adds nothing.
struct ObjectBuilder: ExpressibleByDictionaryLiteral {
    private var members: [JSONValue.Member] = []
    private var positions: [String: Int] = [:]

    init(dictionaryLiteral pairs: (String, JSONValue?)...) {
        for (key, value) in pairs { self[key] = value }
    }

    subscript(key: String) -> JSONValue? {
        get { positions[key].map { members[$0].value } }
        set {
            guard let newValue else { return }
            if let position = positions[key] {
                members[position].value = newValue
                return
            }
            positions[key] = members.count
            members.append(JSONValue.Member(key, newValue))
        }
    }

    var json: JSONValue { JSONValue(.object(members)) }

    var jsonUnlessEmpty: JSONValue? { members.isEmpty ? nil : json }
}

extension JSONValue {
    /// `true`, or nothing.
    static func flag(_ isSet: Bool) -> JSONValue? { isSet ? .bool(true) : nil }

    static func text(_ string: String?) -> JSONValue? { string.map(JSONValue.string) }

    /// A doc comment, or nothing.
    static func lines(_ lines: [String]) -> JSONValue? { lines.isEmpty ? nil : .string(lines.joined(separator: "\n")) }

    /// An array, or nothing if it would be empty.
    static func list(_ elements: [JSONValue]) -> JSONValue? { elements.isEmpty ? nil : .array(elements) }
}
