import SnowSyntax

/// A JSON value that keeps the order of its keys, the exact text of its numbers and where it was read.
package struct JSONValue: Sendable {
    package enum Kind: Sendable {
        case null
        case bool(Bool)
        /// In JSON's own syntax.
        case number(String)
        case string(String)
        case array([JSONValue])
        case object([Member])
    }

    package struct Member: Sendable {
        package let key: String
        package let keySpan: Span
        package var value: JSONValue

        package init(_ key: String, _ value: JSONValue, keySpan: Span = Span(at: 0)) {
            self.key = key
            self.keySpan = keySpan
            self.value = value
        }
    }

    package var kind: Kind
    /// Empty for a value that was built rather than read.
    package let span: Span

    package init(_ kind: Kind, span: Span = Span(at: 0)) {
        self.kind = kind
        self.span = span
    }

    package static let null = JSONValue(.null)

    package static func bool(_ value: Bool) -> JSONValue { JSONValue(.bool(value)) }

    package static func int(_ value: Int) -> JSONValue { JSONValue(.number(String(value))) }

    package static func string(_ value: String) -> JSONValue { JSONValue(.string(value)) }

    package static func array(_ elements: [JSONValue]) -> JSONValue { JSONValue(.array(elements)) }

    /// An object without the pairs whose value is `nil`.
    package static func object(_ pairs: KeyValuePairs<String, JSONValue?>) -> JSONValue {
        JSONValue(.object(pairs.compactMap { key, value in value.map { Member(key, $0) } }))
    }

    package var bool: Bool? { if case .bool(let value) = kind { value } else { nil } }

    package var int: Int? { if case .number(let text) = kind { Int(text) } else { nil } }

    package var string: String? { if case .string(let value) = kind { value } else { nil } }

    package var elements: [JSONValue]? { if case .array(let elements) = kind { elements } else { nil } }

    package var members: [Member]? { if case .object(let members) = kind { members } else { nil } }

    /// The last value under `key`, found by a linear search.
    package subscript(key: String) -> JSONValue? { members?.last { $0.key == key }?.value }
}
