import SnowSyntax

/// The types that need no declaration.
package enum BuiltInType {
    /// What reaches a built-in type whose name a spec has taken, as in `Snow.Upload`.
    package static let qualifier = "Snow"

    package static let names: [String] =
        Scalar.allCases.map(\.rawValue) + ["Patch"] + TransferType.allCases.map(\.rawValue)

    static let meanings: [String: Checker.Meaning] = Dictionary(
        uniqueKeysWithValues: names.map { name in
            (name, Scalar(rawValue: name).map { .scalar($0) } ?? .builtIn(TransferType(rawValue: name)))
        })

    /// What people write out of habit, in lower case.
    static let nearMisses: [String: String] = [
        "integer": "Int", "long": "Int64", "uint": "UInt64", "uint32": "Int64", "boolean": "Bool", "number": "Double",
        "cgfloat": "Double", "timeinterval": "Double", "str": "String", "any": "JSON", "object": "JSON",
        "datetime": "Date", "bytes": "Data", "uiimage": "Upload", "nsimage": "Upload", "file": "Upload",
    ]
}

extension Checker {
    /// The type that `syntax` names inside `scope`; `nil` after an error.
    func resolve(_ syntax: TypeSyntax, in scope: DeclaredType?) -> TypeUse? {
        switch syntax.kind {
        case .missing:
            return nil
        case .named(let path, let arguments):
            let use = resolve(path, arguments, at: syntax.span, in: scope)
            return use.flatMap { hasSwiftNames($0, in: scope, at: syntax.span) ? $0 : nil }
        case .array(let element):
            return resolveElement(element, in: scope)?.wrapped(in: ValueType.array)
        case .dictionary(let keySyntax, let valueSyntax):
            let key = resolve(keySyntax, in: scope)
            let value = resolveValue(valueSyntax, in: scope)
            if let key, key.resolved != .scalar(.string) {
                report(.dictionaryKey(describe(key.written)), at: keySyntax.span)
            }
            guard key?.resolved == .scalar(.string), let value else { return nil }
            return value.wrapped(in: ValueType.dictionary)
        case .optional(let wrapped):
            guard let inner = resolveElement(wrapped, in: scope) else { return nil }
            guard !inner.resolved.isOptional else {
                let mark = Span(syntax.span.end - 1, syntax.span.end)
                report(.doubleOptional(describe(inner.written)), at: mark, fix: .remove(mark, called: "the '?'"))
                return nil
            }
            return inner.wrapped(in: ValueType.optional)
        }
    }

    /// A type that JSON can carry.
    func resolveValue(_ syntax: TypeSyntax, in scope: DeclaredType?) -> TypeUse? {
        resolve(syntax, in: scope).flatMap { requireValue($0.resolved, at: syntax.span) ? $0 : nil }
    }

    func requireValue(_ type: ValueType, at span: Span) -> Bool {
        switch type {
        case .array(let inner), .optional(let inner): return requireValue(inner, at: span)
        case .patch: report(.misplacedPatch, at: span)
        case .transfer(let kind, _): report(.misplacedTransfer(kind), at: span)
        default: return true
        }
        return false
    }

    /// What an array or optional may hold: a value, or uploads for a `@file`.
    private func resolveElement(_ syntax: TypeSyntax, in scope: DeclaredType?) -> TypeUse? {
        guard let type = resolve(syntax, in: scope) else { return nil }
        return type.resolved == .upload || type.resolved == .array(.upload)
            || requireValue(type.resolved, at: syntax.span) ? type : nil
    }

    private func resolve(_ path: [Name], _ arguments: [TypeSyntax], at span: Span, in scope: DeclaredType?) -> TypeUse?
    {
        let name = path[path.count - 1]
        if !arguments.isEmpty, let message = ErrorMessage.swiftWrapper(name.text), !fileScope.isIncomplete,
            lookUpStart(of: path, in: scope) == nil
        {
            // The other arguments are likely `Error` or `Never`, which would each be reported too.
            report(message, at: name.span)
            return nil
        }
        guard let meaning = lookUp(path, in: scope), hasArguments(arguments, for: meaning, named: name) else {
            for argument in arguments { _ = resolve(argument, in: scope) }
            return nil
        }
        switch meaning {
        case .genericParameter(let index, let id):
            let owner = self[id]
            refer(name.span, to: owner.genericParameters[index].location)
            if owner === scope { return TypeUse(.parameter(index: index, name: name.text)) }
            report(.outerGenericParameter(name.text, of: owner.symbol.name), at: name.span)
            return nil
        case .scalar(let scalar):
            return scalar == .date ? applyingFileDates(to: TypeUse(.scalar(scalar))) : TypeUse(.scalar(scalar))
        case .builtIn(let kind):
            return resolveGenericBuiltIn(kind, arguments, in: scope)
        case .declared(let id) where self[id].syntax.kind == .alias:
            guard case .alias(let target) = self[id].kind else { return nil }
            return applyingFileDates(
                to: TypeUse(target.resolved, written: .declared(id, arguments: []), coding: target.coding))
        case .declared(let id):
            let uses = arguments.isEmpty ? [] : arguments.compactMap { resolveValue($0, in: scope) }
            guard uses.count == arguments.count else { return nil }
            if uses.isEmpty { return TypeUse(.declared(id, arguments: [])) }
            let use = TypeUse(uses) { .declared(id, arguments: $0) }
            if use.coding.format != nil { hasFormattedArguments = true }
            return use
        }
    }

    private func hasArguments(_ arguments: [TypeSyntax], for meaning: Meaning, named name: Name) -> Bool {
        let expected =
            switch meaning {
            case .declared(let id): self[id].genericParameters.count
            case .genericParameter, .scalar: 0
            case .builtIn(let kind): kind?.argumentCount ?? 1
            }
        guard arguments.count != expected else { return true }
        var notes: [Diagnostic.Note] = []
        if case .declared(let id) = meaning, BuiltInType.names.contains(name.text) {
            notes = [
                Diagnostic.Note(
                    "this hides the built-in type, which is 'Snow.\(name.text)'", at: self[id].symbol.location)
            ]
        }
        report(.argumentCount(name.text, expected: expected, found: arguments.count), at: name.span, notes: notes)
        return false
    }

    /// `kind` is `nil` for `Patch`.
    private func resolveGenericBuiltIn(_ kind: TransferType?, _ arguments: [TypeSyntax], in scope: DeclaredType?)
        -> TypeUse?
    {
        let uses = arguments.compactMap { syntax -> TypeUse? in
            guard let use = resolve(syntax, in: scope) else { return nil }
            if case .transfer(let inner, _) = use.resolved {
                if kind == .response, [.void, .download, .eventStream, .socket].contains(inner) { return use }
                if kind == .eventStream, inner == .serverEvent { return use }
            }
            if kind == nil, use.resolved.isOptional {
                report(.optionalPatch, at: syntax.span)
                return nil
            }
            return requireValue(use.resolved, at: syntax.span) ? use : nil
        }
        guard uses.count == arguments.count else { return nil }
        guard let kind else { return uses[0].wrapped(in: ValueType.patch) }
        return TypeUse(uses) { .transfer(kind, arguments: $0) }
    }
}

extension TypeUse {
    /// Stands in for a type with an error, so that the rest of its member is still checked. `JSON` suits the most places.
    static let unresolved = TypeUse(.scalar(.json))
}
