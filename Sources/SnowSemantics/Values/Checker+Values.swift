import SnowSyntax

extension Checker {
    /// Checks a default, or another literal, against the type of `owner`. Returns `nil` after an error.
    func checkValue(_ literal: Literal, as type: TypeUse, of owner: Symbol) -> Value? {
        ValueChecker(checker: self, owner: owner, declared: type.written, format: type.coding.format)
            .check(literal, as: type.resolved)
    }
}

private struct ValueChecker {
    let checker: Checker
    let owner: Symbol
    let declared: ValueType
    let format: ValueFormat?

    func check(_ literal: Literal, as type: ValueType, isElement: Bool = false) -> Value? {
        let wrapped = type.withoutOptional
        switch (literal.kind, wrapped) {
        case (.missing, _):
            return nil
        case (_, .patch):
            return fail(.patchDefault, at: literal.span)
        case (.null, _):
            if type.isOptional || type == .scalar(.json) { return .null }
            return fail(.notOptional(checker.describe(type)), at: literal.span)
        case (.word(let name), _):
            return reportBareWord(name, for: wrapped)
        case (.bool(let value), .scalar(.bool)), (.bool(let value), .scalar(.json)):
            return .bool(value)
        case (.number(let number), .scalar(let scalar)) where scalar.accepts(number):
            if let text = scalar.text(of: number) { return .number(text) }
            return fail(.outOfRange(checker.file.text(literal.span), of: scalar), at: literal.span)
        case (.string(let text), .scalar(let scalar)) where scalar.isWrittenAsString:
            guard scalar.isWellFormed(text) else {
                return fail(.malformed(text, as: scalar, despiteFormat: format != nil), at: literal.span)
            }
            if case .pattern(let pattern, _) = format, !DatePattern(pattern).canWrite(text) {
                return fail(.outsideShortYears(text), at: literal.span)
            }
            return .string(text)
        case (.enumCase(let name), .declared(let id, _)) where [.enumeration, .union].contains(checker[id].syntax.kind):
            return checkCase(name, of: checker[id], at: literal.span, isOptional: type.isOptional)
        case (.enumCase(let name), _):
            let scalar: Scalar? = if case .scalar(let scalar) = wrapped { scalar } else { nil }
            checker.report(
                .computedDefault(name.text, of: checker.describe(wrapped), scalar: scalar), at: literal.span,
                suggesting: type.isOptional && name.text == "none" ? "nil" : nil, notes: [declarationNote])
            return nil
        case (.array(let elements), .array(let element)):
            return checkArray(elements, of: element)
        case (.array(let elements), .scalar(.json)):
            return checkArray(elements, of: wrapped)
        case (.dictionary(let pairs), .dictionary(let element)):
            return checkDictionary(pairs, of: element)
        case (.dictionary(let pairs), .scalar(.json)):
            return checkDictionary(pairs, of: wrapped)
        default:
            let message = ErrorMessage.mismatch(
                literal.kind.typeName, expected: checker.describe(wrapped), isElement: isElement)
            checker.report(
                message, at: literal.span, suggesting: respelling(of: literal, as: wrapped), notes: [declarationNote])
            return nil
        }
    }

    private var declarationNote: Diagnostic.Note {
        Diagnostic.Note("'\(owner.name)' is declared as '\(checker.describe(declared))' here", at: owner.location)
    }

    private func fail(_ message: ErrorMessage, at span: Span) -> Value? {
        checker.report(message, at: span, notes: [declarationNote])
        return nil
    }

    /// The same value as a literal of the right kind, such as `3` for `"3"`.
    private func respelling(of literal: Literal, as type: ValueType) -> String? {
        switch (literal.kind, type) {
        case (.string(let text), .scalar(.bool)): text == "true" || text == "false" ? text : nil
        case (.string(let text), .scalar(let scalar)): NumberLiteral(text).map(scalar.accepts) == true ? text : nil
        case (.string(let text), .declared(let id, _)):
            checker[id].caseLocations[text] != nil
                ? "." + text
                : checker[id].caseValues.prefix(1_000).first { $0.value == .string(text) }.map { "." + $0.key }
        case (.number, .scalar(.string)), (.bool, .scalar(.string)):
            StringLiteral.quoted(checker.file.text(literal.span))
        case (.array(let elements), .dictionary): elements.isEmpty ? "[:]" : nil
        default: nil
        }
    }

    private func reportBareWord(_ name: Name, for type: ValueType) -> Value? {
        var replacement = checker.suggest(name.text, among: Keywords.literals)
        if case .declared(let id, _) = type {
            replacement = checker.suggest(name.text, among: Array(checker[id].caseLocations.keys)).map { "." + $0 }
        } else if type == .scalar(.string) {
            replacement = StringLiteral.quoted(name.text)
        }
        checker.report(.bareWord(name.text, expected: checker.describe(type)), at: name.span, suggesting: replacement)
        return nil
    }

    private func checkCase(_ name: Name, of type: DeclaredType, at span: Span, isOptional: Bool) -> Value? {
        if let location = type.caseLocations[name.text] {
            checker.refer(name.span, to: location)
            return .enumCase(name.text)
        }
        guard !type.syntax.isIncomplete else { return nil }
        let nearest = checker.suggest(name.text, among: Array(type.caseLocations.keys)).map { "." + $0 }
        let note = Diagnostic.Note.declaration(of: type.symbol)
        checker.report(
            .unknownCase(name.text, of: type.qualifiedName, isUnion: type.syntax.kind == .union), at: span,
            suggesting: isOptional && name.text == "none" ? "nil" : nearest, notes: [note])
        return nil
    }

    private func checkArray(_ elements: [Literal], of type: ValueType) -> Value? {
        let values = elements.compactMap { check($0, as: type, isElement: true) }
        return values.count == elements.count ? .array(values) : nil
    }

    private func checkDictionary(_ pairs: [(key: Literal, value: Literal)], of type: ValueType) -> Value? {
        var taken = Claims<String>()
        let entries = pairs.compactMap { pair -> Value.Entry? in
            let key = check(pair.key, as: .scalar(.string), isElement: true)
            let value = check(pair.value, as: type, isElement: true)
            guard case .string(let text) = key,
                checker.claim(
                    text, at: Location(checker.file, pair.key.span), in: &taken, or: .repeatedDictionaryKey(text)),
                let value
            else { return nil }
            return Value.Entry(key: text, value: value)
        }
        return entries.count == pairs.count ? .dictionary(entries) : nil
    }
}

extension Literal.Kind {
    fileprivate var typeName: String {
        switch self {
        case .number(let number): number.isInteger ? "type 'Int'" : "type 'Double'"
        case .string: "type 'String'"
        case .bool: "type 'Bool'"
        case .array: "array type"
        case .dictionary: "dictionary type"
        case .enumCase, .null, .word, .missing: "enum type"
        }
    }
}
