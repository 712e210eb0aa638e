import SnowSemantics
import SnowSyntax

extension SwiftWriter {
    /// Spells a type, and notes the modules that it needs.
    func spell(_ type: TypeUse, as use: ImportList.Use = .inSignatures) -> String {
        noteModules(of: type.resolved, use)
        if !api.modules.isEmpty {
            for id in type.written.declaredTypes + type.resolved.declaredTypes { noteImport(of: api[id], use) }
        }
        return spell(type.written)
    }

    func runtimeType(_ name: String) -> String { qualifiesTypes ? "SnowRuntime." + name : name }

    private func spell(_ type: ValueType) -> String {
        switch type {
        case .scalar(let scalar):
            return qualifiesTypes ? scalar.qualifiedName : scalar.rawValue
        case .array(let element):
            return "[\(spell(element))]"
        case .dictionary(let element):
            return "[\(spell(.scalar(.string))): \(spell(element))]"
        case .optional(let wrapped):
            return spell(wrapped) + "?"
        case .patch(let wrapped):
            return runtimeType("Patch") + spell([wrapped])
        case .declared(let id, let arguments):
            return (qualifiesTypes ? names.reference(to: id, from: scope, in: api) : api[id].qualifiedName)
                + spell(arguments)
        case .parameter(let index, let name):
            return identifier(scope.flatMap { api[$0].model?.genericParameters[index].swiftName } ?? name)
        case .transfer(.void, _):
            return qualifiesTypes ? "Swift.Void" : "Void"
        case .transfer(let kind, let arguments):
            return runtimeType(kind.rawValue) + spell(arguments)
        }
    }

    private func spell(_ arguments: [ValueType]) -> String {
        arguments.isEmpty ? "" : "<\(arguments.map(spell).joined(separator: ", "))>"
    }

    private func noteModules(of type: ValueType, _ use: ImportList.Use) {
        switch type {
        case .scalar(let scalar):
            switch scalar {
            case .decimal, .url, .uuid, .date, .data: imports.foundation.raise(to: use)
            case .day, .json: imports.runtime.raise(to: use)
            default: break
            }
            return
        case .declared(let id, _):
            if case .external = api[id].kind, api[id].module == nil { imports.externals.raise(to: use) }
        case .transfer(.void, _): break
        case .patch, .transfer: imports.runtime.raise(to: use)
        default: break
        }
        for child in type.children { noteModules(of: child, use) }
    }

    private func noteImport(of type: TypeDeclaration, _ use: ImportList.Use) {
        guard let module = type.module else { return }
        if api.hasUnknownModule(type) {
            let candidates = api.modules[module]?.swiftImports ?? []
            for name in candidates.isEmpty ? [] : [module] + candidates { imports.add(name, use) }
        } else {
            imports.add(module, type: String(names[type.id].path.prefix { $0 != "." }), use)
        }
    }

    // MARK: Literals

    /// What callers get when they leave out a field or parameter, with its `=`.
    func defaultArgument(of named: some NamedValue) -> String {
        guard !named.isRequired else { return "" }
        let type = named.type.resolved
        return " = " + (named.defaultValue.map { literal($0, of: type) } ?? (type.isPatch ? ".absent" : "nil"))
    }

    /// The one place that renders a value as Swift.
    func literal(_ value: Value, of type: ValueType) -> String {
        let wrapped = type.withoutOptional
        switch (value, wrapped) {
        case (.null, _) where type.isOptional:
            return "nil"
        case (_, .scalar(.json)):
            return parsed("json", value.jsonText)
        case (.number(let text), .scalar(.decimal)):
            // A Swift literal would pass through Double, and turn 3.133 into 3.132999….
            return parsed("decimal", text)
        // swiftc warns of an underflow if a literal has to be rounded up to the least normal number.
        case (.number(let text), .scalar(.float)) where Float(text)?.magnitude == .leastNormalMagnitude:
            return text.hasPrefix("-") ? "-0x1p-126" : "0x1p-126"
        case (.number(let text), .scalar(.double)) where Double(text)?.magnitude == .leastNormalMagnitude:
            return text.hasPrefix("-") ? "-0x1p-1022" : "0x1p-1022"
        case (.number(let text), .scalar(let scalar)):
            // swiftc warns about an integer literal that a floating-point type cannot hold exactly.
            return scalar.isInteger || text.contains(where: { $0 == "." || $0.isLetter }) ? text : text + ".0"
        case (.string(let text), .scalar(let scalar)):
            return scalar == .string ? StringLiteral.quoted(text) : parsed(scalar.rawValue.lowercased(), text)
        case (.enumCase(let name), .declared(let id, _)):
            let member = "." + identifier(names[id].renamedCases[name] ?? name)
            return type.isOptional && (name == "none" || name == "some") ? ".some(\(member))" : member
        case (.array(let elements), .array(let element)):
            return "[\(elements.map { literal($0, of: element) }.joined(separator: ", "))]"
        case (.dictionary(let entries), .dictionary(let element)):
            let pairs = entries.map { "\(StringLiteral.quoted($0.key)): \(literal($0.value, of: element))" }
            return pairs.isEmpty ? "[:]" : "[\(pairs.joined(separator: ", "))]"
        default:
            return value.jsonText
        }
    }

    private func parsed(_ kind: String, _ text: String) -> String {
        qualifiesTypes ? "SnowRuntime._Literal.\(kind)(\(StringLiteral.quoted(text)))" : StringLiteral.quoted(text)
    }
}

extension Scalar {
    fileprivate var qualifiedName: String {
        switch self {
        case .decimal, .url, .uuid, .date, .data: "Foundation." + rawValue
        case .day, .json: "SnowRuntime." + rawValue
        default: "Swift." + rawValue
        }
    }
}

extension Value {
    var jsonText: String {
        switch self {
        case .null: "null"
        case .bool(let value): String(value)
        case .number(let text): text
        case .string(let text), .enumCase(let text): StringLiteral.json(text)
        case .array(let elements): "[\(elements.map(\.jsonText).joined(separator: ","))]"
        case .dictionary(let entries):
            "{\(entries.map { "\(StringLiteral.json($0.key)):\($0.value.jsonText)" }.joined(separator: ","))}"
        }
    }
}
