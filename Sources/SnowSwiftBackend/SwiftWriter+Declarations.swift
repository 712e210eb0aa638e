import SnowSemantics
import SnowSyntax

extension SwiftWriter {
    func writeTopLevel(_ type: TypeDeclaration) {
        write(type)
        writeBoxedFields(of: type)
        guard names[type.id].root != nil, names.hidingNames.contains(type.symbol.swiftName) else { return }
        blankLine()
        line(
            "\(access)typealias \(TypeNames.topLevelAlias(of: type)) = \(spell(TypeUse(.declared(type.id, arguments: []))))"
        )
    }

    private func write(_ type: TypeDeclaration) {
        if case .external = type.kind { return }
        let entry = names[type.id]
        let outer = scope
        defer { scope = outer }
        blankLine()
        if type.symbol.deprecation != nil {
            writeAlias(of: type, target: entry.declared)
        } else {
            document(type.symbol.documentation)
        }
        if case .alias(let target) = type.kind {
            return line("\(access)typealias \(entry.declared) = \(spell(target))")
        }

        scope = type.id
        imports.runtime = .inSignatures
        switch type.kind {
        case .model(let model): write(model, of: type)
        case .enumeration(let enumeration): write(enumeration, named: entry.declared)
        case .union(let union): write(union, of: type)
        case .alias, .external: break
        }
        guard let namespace = entry.namespace, !type.nested.isEmpty else { return }
        blankLine()
        block("\(access)nonisolated enum \(namespace)") { writeNestedTypes(of: type) }
    }

    func writeNestedTypes(of type: TypeDeclaration) {
        for id in type.nested { write(api[id]) }
    }

    func writeAlias(of type: TypeDeclaration, target: String) {
        document(type.symbol.documentation)
        deprecate(type.symbol)
        line("\(access)typealias \(identifier(type.symbol.swiftName)) = \(target)")
    }
}
