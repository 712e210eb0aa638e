import SnowJSON
import SnowSemantics
import SnowSyntax

/// Defaults as JSON, and types and defaults as a spec writes them.
extension SchemaExporter {
    static func json(_ value: RawValue) -> JSONValue {
        switch value {
        case .string(let text): .string(text)
        case .integer(let number): JSONValue(.number(String(number)))
        }
    }

    /// `nil` if the schema of `type` would not accept it.
    func json(_ value: Value, as type: ValueType) -> JSONValue? {
        let wrapped = type.withoutOptional
        let element = wrapped.children.first ?? wrapped
        switch value {
        case .null: return .null
        case .bool(let flag): return .bool(flag)
        case .number(let text): return JSONValue(.number(text))
        case .string(let text): return wrapped == .scalar(.url) && URLText(text)?.isWeb != true ? nil : .string(text)
        case .enumCase(let name):
            guard case .declared(let id, _) = wrapped else { return nil }
            switch api[id].kind {
            case .enumeration(let enumeration):
                return enumeration.cases.first { $0.symbol.name == name }.map { Self.json($0.value) }
            case .union(let union):
                guard let key = union.tag?.key,
                    let tag = union.variants.first(where: { $0.symbol.name == name })?.tags.first
                else { return nil }
                return .object([key: Self.json(tag)])
            default:
                return nil
            }
        case .array(let values):
            let elements = values.compactMap { json($0, as: element) }
            return elements.count == values.count ? .array(elements) : nil
        case .dictionary(let entries):
            let members = entries.compactMap { entry in
                json(entry.value, as: element).map { JSONValue.Member(entry.key, $0) }
            }
            return members.count == entries.count ? JSONValue(.object(members)) : nil
        }
    }

    static func spelling(of value: Value) -> String {
        switch value {
        case .null: "nil"
        case .bool(let flag): String(flag)
        case .number(let text): text
        case .string(let text): StringLiteral.quoted(text)
        case .enumCase(let name): "." + name
        case .array(let values): "[\(values.map(spelling(of:)).joined(separator: ", "))]"
        case .dictionary([]): "[:]"
        case .dictionary(let entries):
            "[\(entries.map { StringLiteral.quoted($0.key) + ": " + spelling(of: $0.value) }.joined(separator: ", "))]"
        }
    }

    func contains(_ type: ValueType, where test: (ValueType) -> Bool) -> Bool {
        test(type) || type.children.contains { contains($0, where: test) }
    }

    func holdsVariant(_ type: ValueType) -> Bool {
        contains(type) { if case .declared(let id, _) = $0, case .union = api[id].kind { true } else { false } }
    }

    /// Whether the standard keywords would be imported as another type.
    func needsSpelling(_ written: ValueType) -> Bool {
        func depth(_ type: ValueType) -> Int { 1 + (type.children.map(depth).max() ?? 0) }
        return depth(written) > 8
            || contains(written) { part in
                switch part {
                case .patch, .parameter, .transfer, .optional(.scalar(.json)): return true
                case .declared(let id, let arguments):
                    guard case .alias(let target) = api[id].kind else { return !arguments.isEmpty }
                    return target.resolved.isOptional || !target.resolved.children.isEmpty || target.resolved == .upload
                default: return false
                }
            }
    }

    func spelling(ofBuiltIn name: String, _ arguments: [String] = []) -> String {
        (hiddenBuiltIns.contains(name) ? "\(BuiltInType.qualifier).\(name)" : name) + Self.list(arguments)
    }

    func spelling(of type: ValueType) -> String {
        let inner = type.children.map(spelling(of:))
        return switch type {
        case .scalar(let scalar): spelling(ofBuiltIn: scalar.rawValue)
        case .array: "[\(inner[0])]"
        case .dictionary: "[String: \(inner[0])]"
        case .optional: inner[0] + "?"
        case .patch: spelling(ofBuiltIn: "Patch", inner)
        case .declared(let id, _): api[id].qualifiedName + Self.list(inner)
        case .parameter(_, let name): name
        case .transfer(let kind, _): spelling(ofBuiltIn: kind.rawValue, inner)
        }
    }

    private static func list(_ arguments: [String]) -> String {
        arguments.isEmpty ? "" : "<\(arguments.joined(separator: ", "))>"
    }
}
