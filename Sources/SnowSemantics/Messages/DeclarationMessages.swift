import SnowSyntax

/// `text` as a literal, cut short enough for one line of a message.
func excerpt(_ text: String) -> String {
    let start = text.prefix(60)
    return StringLiteral.quoted(start.endIndex == text.endIndex ? text : start + "…")
}

/// "a, b or c"
func alternatives(_ items: [String]) -> String {
    guard items.count > 1, let last = items.last else { return items.joined() }
    return "\(items.dropLast().joined(separator: ", ")) or \(last)"
}

/// "A -> B -> A", without the middle of a long one.
func describeCycle(_ names: [String]) -> String {
    (names.count > 8 ? Array(names.prefix(4)) + ["…"] + names.suffix(2) : names).joined(separator: " -> ")
}

extension Diagnostic.Note {
    static func theOther(at location: Location) -> Self { Self("the other one is here", at: location) }

    static func declaration(of symbol: Symbol) -> Self {
        Self("'\(symbol.name)' is declared here", at: symbol.location)
    }
}

extension ErrorMessage {
    // MARK: Names

    static func redeclared(_ name: String) -> Self { Self(.duplicateName, "invalid redeclaration of '\(name)'") }

    static func collides(_ name: String, withGenerated role: String, of service: String) -> Self {
        Self(.reservedName, "'\(name)' collides with the \(role) that is generated for 'service \(service)'")
    }

    static func hiddenLiteralTypes(_ names: [String]) -> Self {
        let list = names.map { "'\($0)'" }.joined(separator: " and ")
        return Self(.reservedName, "Swift cannot compile a union while \(list) are hidden; rename one")
    }

    static func moduleName(_ name: String) -> Self {
        Self(.reservedName, "'\(name)' collides with the module '\(name)', which generated code names")
    }

    static func reservedPrefix(_ name: String) -> Self {
        Self(
            .reservedName, "'\(name)' may collide with a generated name: those start with '\(ReservedNames.typePrefix)'"
        )
    }

    static func swiftReserves(_ name: String) -> Self {
        Self(.reservedName, "Swift cannot have a type named '\(name)'")
    }

    static let underscoreName = Self(.reservedName, "'_' cannot be a name")

    // MARK: Types

    static func unknownType(_ name: String) -> Self { Self(.unknownType, "cannot find type '\(name)'") }

    static func unknownNestedType(_ name: String, in owner: String) -> Self {
        Self(.unknownType, "'\(owner)' has no nested type '\(name)'")
    }

    /// For a generic type in which Swift code delivers a reply; `nil` for any other name.
    static func swiftWrapper(_ name: String) -> Self? {
        let advice: String
        switch name {
        case "Result", "AnyPublisher", "Future", "Promise", "Single", "Observable", "Task":
            advice = "a call is 'async throws', so write '-> T', and '@error(E)' for the body of a failure"
        case "AsyncStream", "AsyncThrowingStream": advice = "write '-> EventStream<T>'"
        default: return nil
        }
        return Self(.unknownType, "a spec has no '\(name)': \(advice)")
    }

    static func sugarOnly(_ name: String, _ form: String) -> Self {
        Self(.unknownType, "cannot find type '\(name)'; write '\(form)'")
    }

    static func argumentCount(_ name: String, expected: Int, found: Int) -> Self {
        let needs = expected == 0 ? "no generic arguments" : "\(expected) generic argument\(expected == 1 ? "" : "s")"
        return Self(.invalidType, "'\(name)' takes \(needs), but has \(found)")
    }

    static func outerGenericParameter(_ name: String, of owner: String) -> Self {
        Self(.invalidType, "a nested type cannot use '\(name)' of '\(owner)'; give it a generic parameter of its own")
    }

    static func dictionaryKey(_ type: String) -> Self {
        Self(.invalidType, "a dictionary's keys must be 'String', as in JSON, not '\(type)'")
    }

    static func doubleOptional(_ type: String) -> Self {
        Self(.invalidType, "'\(type)' is optional already; 'Patch<T>' tells an absent value from 'null'")
    }

    static let misplacedPatch = Self(
        .invalidType, "'Patch' can only be the whole type of a model's field, or of a '@field'")
    static let optionalPatch = Self(.invalidType, "'Patch' has a state for 'null', so its value cannot be optional")

    static func misplacedTransfer(_ kind: TransferType) -> Self {
        let place =
            switch kind {
            case .upload: "the type of a '@file' or '@body' parameter"
            case .serverEvent: "the element of an 'EventStream'"
            default: "a function's whole result"
            }
        return Self(.invalidType, "'\(kind.rawValue)' can only be \(place)")
    }

    static let typeTooLarge = Self(
        .limitExceeded, "this type has more than \(Limits.typeSize) parts once it is expanded")

    // MARK: Models

    static func repeatedKey(_ key: String, of field: String) -> Self {
        Self(.duplicateKey, "'\(field)' has the key \(excerpt(key)), which another field has too")
    }

    static func spreadOfNonModel(_ type: String) -> Self {
        Self(.invalidType, "only a model can be spread, not '\(type)'")
    }

    static func constantWithoutValue(_ name: String) -> Self {
        Self(.invalidDeclaration, "constant '\(name)' needs a value")
    }

    static let secondIdentity = Self(.duplicateAttribute, "a model can have only one '@id'")
    static let identityHidesField = Self(.reservedName, "'@id' generates a property 'id', which collides with a field")
    static let tooManySpreadFields = Self(.limitExceeded, "spreads copy more than \(Limits.spreadFields) fields in all")

    static func aliasCycle(_ path: String) -> Self { Self(.cycle, "an alias refers to itself, in the cycle \(path)") }

    static func spreadCycle(_ path: String) -> Self { Self(.cycle, "a model spreads itself, in the cycle \(path)") }

    static func requiresItself(_ path: String) -> Self {
        Self(.cycle, "a type requires itself, in the cycle \(path); make a step optional or an array")
    }

    static func untaggedLoop(_ path: String) -> Self {
        Self(.cycle, "a union without a tag holds itself, so decoding would never leave the cycle \(path)")
    }

    static func growingGeneric(_ path: String) -> Self {
        Self(.cycle, "a generic argument grows without end, in the cycle \(path)")
    }

    // MARK: Enums and unions

    static func invalidRawType(_ type: String) -> Self {
        Self(.invalidType, "a raw type is 'String' or 'Int', not '\(type)'")
    }

    static func missingRawValue(_ name: String, isVariant: Bool) -> Self {
        let example = isVariant ? "@key(1) \(name)" : "\(name) = 1"
        return Self(.invalidDeclaration, "'\(name)' must state its 'Int' value, as in '\(example)'")
    }

    static func undeclaredIntegers(_ name: String) -> Self {
        Self(.typeMismatch, "the cases of '\(name)' are of type 'Int', but an enum is 'String' unless it says ': Int'")
    }

    static func repeatedRawValue(_ value: RawValue) -> Self {
        Self(.duplicateKey, "the value \(value.literal) is used twice")
    }

    static func noCases(_ name: String) -> Self {
        Self(.invalidDeclaration, "'\(name)' is empty and keeps no unknown value, so nothing could decode")
    }

    static func needsTag(_ what: String, union: String) -> Self {
        Self(.invalidDeclaration, "\(what) needs '@tag(\"…\")' on '\(union)'")
    }

    static func taggedNonModel(_ type: String) -> Self {
        Self(.invalidType, "a variant of a tagged union holds a model or nothing, not '\(type)'")
    }

    static func tagFieldType(_ tag: Union.Tag, found: String) -> Self {
        Self(
            .typeMismatch,
            "the tag \(excerpt(tag.key)) has type '\(tag.rawType.rawValue)', but this model declares it as '\(found)'")
    }

    static func tagFieldValue(_ sent: RawValue, expected: [RawValue]) -> Self {
        Self(
            .typeMismatch,
            "this model always sends the tag \(sent.literal), but its variant is \(alternatives(expected.map(\.literal)))"
        )
    }
}
