import SnowSyntax

extension ErrorMessage {
    // MARK: Defaults

    static func mismatch(_ found: String, expected: String, isElement: Bool) -> Self {
        Self(.typeMismatch, "cannot convert \(isElement ? "element" : "value") of \(found) to '\(expected)'")
    }

    static func notOptional(_ type: String) -> Self {
        Self(.typeMismatch, "'nil' does not suit '\(type)', which is not optional")
    }

    static func bareWord(_ word: String, expected: String) -> Self {
        Self(.typeMismatch, "expected a literal of type '\(expected)', found '\(word)'")
    }

    static let patchDefault = Self(.typeMismatch, "a 'Patch' takes no default: it is absent unless it is set")

    static func outOfRange(_ number: String, of type: Scalar) -> Self {
        let range =
            switch type {
            case .int32: "\(Int32.min)...\(Int32.max)"
            case .int, .int64: "\(Int64.min)...\(Int64.max)"
            case .uint64: "0...\(UInt64.max)"
            case .float: "0, or 1.2e-38...3.4e38 in size"
            case .decimal: "38 digits, times a power of ten in -128...127"
            default: "0, or 2.3e-308...1.7e308 in size"
            }
        return Self(.outOfRange, "\(number.prefix(60)) is outside the range of '\(type.rawValue)' (\(range))")
    }

    static func malformed(_ text: String, as type: Scalar, despiteFormat: Bool) -> Self {
        let form = type.literalForm + (despiteFormat ? ", since a format applies only on the wire" : "")
        return Self(.malformedValue, "\(excerpt(text)) is not a valid '\(type.rawValue)': expected \(form)")
    }

    static func outsideShortYears(_ text: String) -> Self {
        Self(.outOfRange, "\(excerpt(text)) cannot be written with 'yy', which stands for the years 1969 to 2068")
    }

    /// For `.now`, `.max` and the like. `scalar` is `nil` for a model or a collection.
    static func computedDefault(_ member: String, of type: String, scalar: Scalar?) -> Self {
        Self(
            .typeMismatch,
            "a default is a literal, and '.\(member)' is no case of '\(type)': "
                + (scalar.map { "write \($0.literalForm), or " } ?? "") + "leave it out and pass the value in Swift")
    }

    static func unknownCase(_ name: String, of type: String, isUnion: Bool) -> Self {
        Self(
            .unknownCase,
            isUnion ? "'\(type)' has no variant '\(name)' without a value" : "'\(type)' has no case '\(name)'")
    }

    static func repeatedDictionaryKey(_ key: String) -> Self {
        Self(.duplicateKey, "the key \(excerpt(key)) is in this dictionary twice")
    }

    // MARK: Attributes

    static func unknownAttribute(_ name: String) -> Self { Self(.unknownAttribute, "unknown attribute '@\(name)'") }

    static func swiftAttribute(_ name: String) -> Self {
        Self(
            .unknownAttribute,
            "a spec has no '@\(name)': what Snow generates is 'Sendable' and tied to no actor, and results may be discarded"
        )
    }

    static func misplacedAttribute(
        _ name: String, on place: AttributeDefinition.Place, allowed: [AttributeDefinition.Place]
    ) -> Self {
        let places = alternatives(allowed.map(\.withArticle))
        return Self(.misplacedAttribute, "'@\(name)' cannot be on \(place.withArticle); it belongs on \(places)")
    }

    static func repeatedAttribute(_ name: AttributeName) -> Self {
        Self(.duplicateAttribute, "\(name.quoted) is written twice")
    }

    static func repeatedLine(_ keyword: String) -> Self {
        Self(.duplicateAttribute, "a file can have only one '\(keyword)' line")
    }

    static func unknownKeyStyle(_ name: String) -> Self {
        Self(
            .invalidArgument, "expected \(alternatives(KeyStyle.allCases.map { "'\($0.rawValue)'" })), found '\(name)'")
    }

    static func renamedAttribute(_ name: String, to new: AttributeName) -> Self {
        Self(.wrongSpelling, "'@\(name)' is written \(new.quoted) in a spec")
    }

    static func movedAttribute(_ name: String, to role: AttributeName) -> Self {
        Self(.wrongSpelling, "'@\(name)' is written \(role.quoted) in a spec, on the parameter")
    }

    static func needlessAttribute(_ name: String) -> Self {
        Self(.wrongSpelling, "'@\(name)' is not written in a spec: the keyword 'service' says it")
    }

    static func pathAttribute(_ name: String) -> Self {
        Self(.wrongSpelling, "'@\(name)' is not written in a spec: a placeholder binds the parameter of its name")
    }

    static func wrongArguments(_ definition: AttributeDefinition) -> Self {
        Self(
            .invalidArgument,
            "wrong arguments for \(definition.name.quoted); write \(definition.examples)\(definition.advice)")
    }

    static func wrongArgument(expected: [AttributeDefinition.ArgumentKind], _ definition: AttributeDefinition) -> Self {
        Self(
            .invalidArgument,
            "\(definition.name.quoted) expects \(alternatives(expected.flatMap(\.descriptions))) here\(definition.advice)"
        )
    }

    static func unknownLabel(_ label: String, _ definition: AttributeDefinition) -> Self {
        Self(
            .invalidArgument,
            "\(definition.name.quoted) has no argument '\(label):' (it is written \(definition.examples))\(definition.advice)"
        )
    }

    static func repeatedLabel(_ label: String) -> Self { Self(.invalidArgument, "'\(label):' is given twice") }

    static func emptyArgument(_ meaning: String) -> Self { Self(.invalidArgument, "\(meaning) cannot be empty") }

    static func argumentOutOfRange(_ meaning: String, _ range: ClosedRange<Int>) -> Self {
        Self(.outOfRange, "\(meaning) must be in the range \(range.lowerBound)...\(range.upperBound)")
    }

    static func attributeNeeds(_ name: AttributeName, _ need: String) -> Self {
        Self(.misplacedAttribute, "\(name.quoted) needs \(need)")
    }
}

extension Scalar {
    fileprivate var literalForm: String {
        switch self {
        case .uuid: #"8-4-4-4-12 hexadecimal digits, such as "123e4567-e89b-12d3-a456-426614174000""#
        case .date: #"an RFC 3339 timestamp, such as "2020-02-11T09:30:00Z""#
        case .day: #"a day of the calendar as YYYY-MM-DD, such as "2020-02-11""#
        case .url: #"an absolute URL, such as "https://example.com/a%20b""#
        case .bool: "'true' or 'false'"
        case .string: "a string"
        case .json: "a string, number, array or dictionary"
        case .data: "'Data?'"
        case .int, .int32, .int64, .uint64, .float, .double, .decimal: "a number"
        }
    }
}

extension AttributeDefinition {
    /// For arguments that are likely meant for another attribute.
    fileprivate var advice: String {
        name == .auth ? " ('@token' on the service sets the scheme or header; the default is 'Bearer')" : ""
    }

    fileprivate var examples: String { alternatives(usage.map { "'\($0)'" }) }
}

extension AttributeDefinition.Place {
    fileprivate var withArticle: String {
        (rawValue.hasPrefix("e") || rawValue.hasPrefix("a") ? "an " : "a ") + rawValue
    }
}

extension AttributeDefinition.ArgumentKind {
    fileprivate var descriptions: [String] {
        switch self {
        case .string: ["a string"]
        case .integer: ["an integer"]
        case .number: ["a number"]
        case .type: ["a type"]
        case .literal: ["a value"]
        case .statuses: ["a status", "a range of statuses"]
        case .path: ["the name of a field or parameter"]
        case .pathOrHeader: ["the name of a field", #"'header("Name")'"#]
        case .rawValue: ["a string", "an integer"]
        case .word(let words): words.map { "'\($0)'" }
        }
    }
}
