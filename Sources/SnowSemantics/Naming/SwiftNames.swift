/// Gives a `swiftName` to the symbols whose own name cannot serve.
enum SwiftNames {
    static func assign(in declarations: [TypeDeclaration], of namespaces: [Namespace]) -> [TypeDeclaration] {
        var types = declarations
        let topLevel = Dictionary(grouping: types.filter { $0.parent == nil }, by: \.module)
        for namespace in namespaces {
            // A type with the name of a service is an error, so the services only limit the choice of a new name.
            let reserved = ReservedNames.types.union(namespace.serviceNames)
            renameTypes(topLevel[namespace.name]?.map(\.id) ?? [], in: &types, avoiding: reserved)
        }
        for index in types.indices {
            let type = types[index]
            var reserved = ReservedNames.nestedTypes
            // `Identifiable` would take a member named `ID` for the type of the identity.
            let hasMemberTypes = !type.nested.isEmpty || type.model?.genericParameters.isEmpty == false
            if hasMemberTypes, let identity = type.model?.identity,
                !names(identity.type.written, memberID: type, in: types)
            {
                reserved.insert("ID")
            }
            var typeNames: Set<String> = []
            if hasMemberTypes {
                let generics = type.model?.genericParameters.map(\.name).filter { !reserved.contains($0) } ?? []
                renameTypes(type.nested, in: &types, avoiding: reserved.union(generics))
                typeNames = Set(type.nested.map { types[$0.index].symbol.swiftName })
            }
            types[index].kind = renameMembers(of: type.kind, reservedTypes: reserved, typeNames: typeNames)
        }
        return types
    }

    private static func names(_ identity: ValueType, memberID owner: TypeDeclaration, in types: [TypeDeclaration])
        -> Bool
    {
        if case .parameter(_, let name) = identity { return name == "ID" }
        guard case .declared(let id, []) = identity else { return false }
        return types[id.index].parent == owner.id && types[id.index].symbol.name == "ID"
            && types[id.index].symbol.deprecation == nil
    }

    private static func renameTypes(_ ids: [TypeID], in types: inout [TypeDeclaration], avoiding reserved: Set<String>)
    {
        let symbols = renamed(ids.map { types[$0.index].symbol }, avoiding: reserved)
        for (id, symbol) in zip(ids, symbols) { types[id.index].symbol = symbol }
    }

    private static func renameMembers(of kind: TypeDeclaration.Kind, reservedTypes: Set<String>, typeNames: Set<String>)
        -> TypeDeclaration.Kind
    {
        switch kind {
        case .model(var model):
            var taken = typeNames
            if !model.genericParameters.isEmpty {
                model.genericParameters = renamed(model.genericParameters, avoiding: reservedTypes.union(typeNames))
                taken.formUnion(model.genericParameters.map(\.swiftName))
            }
            rename(
                &model.fields,
                avoiding: taken.isEmpty ? ReservedNames.fields : ReservedNames.fields.union(taken))
            return .model(model)
        case .enumeration(var enumeration):
            rename(&enumeration.cases, avoiding: ReservedNames.cases)
            enumeration.unknownCase = enumeration.unknownCase.map {
                unused($0, Set(enumeration.cases.map(\.symbol.swiftName)))
            }
            return .enumeration(enumeration)
        case .union(var union):
            rename(&union.variants, avoiding: ReservedNames.fields.union(typeNames))
            union.unknownCase = union.unknownCase.map {
                unused($0, typeNames.union(union.variants.map(\.symbol.swiftName)))
            }
            return .union(union)
        case .alias, .external:
            return kind
        }
    }

    static func rename(_ members: inout [some Named], avoiding reserved: Set<String>) {
        guard members.contains(where: { reserved.contains($0.symbol.name) }) else { return }
        for (index, symbol) in renamed(members.map { $0.symbol }, avoiding: reserved).enumerated() {
            members[index].symbol = symbol
        }
    }

    private static func renamed(_ symbols: [Symbol], avoiding reserved: Set<String>) -> [Symbol] {
        let replacements = replacements(for: symbols.map(\.name), avoiding: reserved)
        return symbols.map { symbol in replacements[symbol.name].map(symbol.renamed) ?? symbol }
    }

    /// Adds underscores to each reserved name until it is free.
    static func replacements(for names: [String], avoiding reserved: Set<String>) -> [String: String] {
        guard names.contains(where: reserved.contains) else { return [:] }
        var replacements: [String: String] = [:]
        var taken = reserved.union(names)
        for name in names where reserved.contains(name) && replacements[name] == nil {
            let free = unused(name, taken)
            taken.insert(free)
            replacements[name] = free
        }
        return replacements
    }

    private static func unused(_ name: String, _ taken: Set<String>) -> String {
        var candidate = name
        while taken.contains(candidate) { candidate += "_" }
        return candidate
    }
}

/// Something with a name that Swift may need changed.
protocol Named {
    var symbol: Symbol { get set }
}

extension Field: Named {}
extension Enumeration.Case: Named {}
extension Union.Variant: Named {}
extension Parameter: Named {}
