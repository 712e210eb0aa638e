import SnowSyntax

extension Checker {
    func checkExample(_ attribute: Attribute?, on field: FieldSyntax, _ symbol: Symbol, as type: TypeUse) -> Value? {
        guard let attribute, let literal = attribute.arguments.first?.asLiteral else { return nil }
        guard !field.isConstant else {
            report(
                .exampleOfConstant, at: attribute.span,
                fix: .remove(attribute.span, called: "'@example'", isSafe: false))
            return nil
        }
        let use = TypeUse(exampleType(of: type.resolved), written: type.written, coding: type.coding)
        return checkValue(literal, as: use, of: symbol)
    }

    func checkExample(of extern: DeclaredType) {
        guard let literal = extern.attributes[.example]?.arguments.first?.asLiteral else { return }
        file = extern.file
        extern.example = checkValue(literal, as: TypeUse(.scalar(.json)), of: extern.symbol)
    }

    /// Unlike a default, an example may set a `Patch`, and gives an `extern` type as the JSON that it decodes.
    private func exampleType(of type: ValueType) -> ValueType {
        switch type {
        case .array(let inner): .array(exampleType(of: inner))
        case .dictionary(let inner): .dictionary(exampleType(of: inner))
        case .optional(let inner), .patch(let inner): .optional(exampleType(of: inner))
        case .declared(let id, _) where self[id].syntax.kind == .external: .scalar(.json)
        default: type
        }
    }
}
