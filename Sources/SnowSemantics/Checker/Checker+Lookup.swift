import SnowSyntax

extension Checker {
    enum Meaning: Sendable {
        case declared(TypeID)
        case genericParameter(index: Int, of: TypeID)
        case scalar(Scalar)
        /// `nil` is `Patch`.
        case builtIn(TransferType?)
    }

    /// Looks from the inside out, as Swift does, then at what the file imports, and at the built-in types last.
    private func lookUp(_ name: String, in scope: DeclaredType?) -> Meaning? {
        var current = scope
        while let type = current {
            if let index = type.genericIndices[name] { return .genericParameter(index: index, of: type.id) }
            if let nested = type.nested[name] { return .declared(nested.id) }
            current = type.parent
        }
        if let type = fileScope.own.types[name] { return .declared(type.id) }
        if !fileScope.imported.isEmpty {
            for module in fileScope.imported {
                if let type = module.namespace.types[name] { return .declared(type.id) }
            }
        }
        return BuiltInType.meanings[name]
    }

    /// The first type in `path`, with its position: 1 in `Models.Product` and `Snow.Upload`, and otherwise 0.
    func lookUpStart(of path: [Name], in scope: DeclaredType?) -> (meaning: Meaning, index: Int)? {
        let meaning = lookUp(path[0].text, in: scope)
        guard path.count > 1 else { return meaning.map { ($0, 0) } }
        // A nested type wins over a type of a module that has the name of its owner.
        if case .declared(let id) = meaning, self[id].nested[path[1].text] != nil { return (.declared(id), 0) }
        if let type = fileScope.module(named: path[0].text)?.types[path[1].text] { return (.declared(type.id), 1) }
        if path[0].text == BuiltInType.qualifier, let builtIn = BuiltInType.meanings[path[1].text] {
            return (builtIn, 1)
        }
        return meaning.map { ($0, 0) }
    }

    /// `nil` after an error.
    func lookUp(_ path: [Name], in scope: DeclaredType?) -> Meaning? {
        guard var (meaning, index) = lookUpStart(of: path, in: scope) else {
            reportUnknown(path, in: scope)
            return nil
        }
        if index == 0, case .declared(let id) = meaning, self[id].module != fileScope.own.name,
            !requireOneOrigin(of: path[0])
        {
            return nil
        }
        while true {
            var owner: DeclaredType?
            if case .declared(let id) = meaning {
                owner = self[id]
                refer(path[index].span, to: self[id].symbol.location)
            }
            index += 1
            guard index < path.count else { return meaning }
            guard let nested = owner?.nested[path[index].text] else {
                if owner?.syntax.isIncomplete == true { return nil }
                let nearest = suggest(path[index].text, among: owner.map { Array($0.nested.keys) } ?? [])
                report(
                    .unknownNestedType(path[index].text, in: path[index - 1].text), at: path[index].span,
                    suggesting: nearest)
                return nil
            }
            meaning = .declared(nested.id)
        }
    }

    private func reportUnknown(_ path: [Name], in scope: DeclaredType?) {
        guard !fileScope.isIncomplete else { return }
        let name = path[0]
        if path.count > 1, let module = fileScope.module(named: name.text) {
            let nearest = suggest(path[1].text, among: Array(module.types.keys))
            return report(.notInModule(path[1].text, name.text), at: path[1].span, suggesting: nearest)
        }
        if reportMissingImport(of: name) { return }
        if name.text == BuiltInType.qualifier, path.count > 1 {
            let nearest = suggest(path[1].text, among: BuiltInType.names)
            return report(.unknownNestedType(path[1].text, in: name.text), at: path[1].span, suggesting: nearest)
        }
        if let literalForm = ["Array": "[T]", "Set": "[T]", "Dictionary": "[String: T]", "Optional": "T?"][name.text] {
            return report(.sugarOnly(name.text, literalForm), at: name.span)
        }
        let visible = sequence(first: scope) { $0?.parent }.prefix { $0 != nil }.compactMap { $0 }
        func candidates() -> [String] {
            var names: [String] = visible.flatMap { Array($0.nested.keys) + $0.genericIndices.keys }
            names += fileScope.own.types.keys
            if path.count > 1 { names += fileScope.imported.map(\.name) }
            for module in fileScope.imported { names += module.namespace.types.keys }
            return names + BuiltInType.names
        }
        let nearest = suggest(name.text, among: candidates())
        let hint = Diagnostic.Note("declare it, or write 'extern \(name.text)' for a type that is written in Swift")
        let replacement = BuiltInType.nearMisses[name.text.lowercased()] ?? nearest
        report(.unknownType(name.text), at: name.span, suggesting: replacement, notes: replacement == nil ? [hint] : [])
    }
}
