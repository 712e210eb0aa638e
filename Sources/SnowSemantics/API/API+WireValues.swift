extension API {
    /// `value` as JSON has it without a format: a case is its raw value, and a variant an object with its tag.
    package func wireValue(of value: Value, as type: ValueType) -> Value {
        switch value {
        case .array(let elements):
            return .array(elements.map { wireValue(of: $0, as: type) })
        case .dictionary(let entries):
            return .dictionary(entries.map { Value.Entry(key: $0.key, value: wireValue(of: $0.value, as: type)) })
        case .enumCase(let name):
            guard case .declared(let id, _) = type.innermost else { return value }
            if case .enumeration(let enumeration) = self[id].kind {
                return enumeration.cases.first { $0.symbol.name == name }?.value.asValue ?? value
            }
            guard case .union(let union) = self[id].kind, let key = union.tag?.key,
                let tag = union.variants.first(where: { $0.symbol.name == name })?.tags.first
            else { return value }
            return .dictionary([Value.Entry(key: key, value: tag.asValue)])
        default:
            return value
        }
    }
}

extension RawValue {
    package var asValue: Value {
        switch self {
        case .string(let text): .string(text)
        case .integer(let number): .number(String(number))
        }
    }
}
