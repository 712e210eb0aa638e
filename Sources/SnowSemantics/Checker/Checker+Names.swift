import SnowSyntax

extension Checker {
    /// Collects every declaration, so that the files may refer to each other in any order.
    func declareNames() {
        for namespace in namespaces { declareNames(in: namespace) }
    }

    private func declareNames(in namespace: Namespace) {
        var taken = Claims<String>()
        for tree in namespace.trees {
            file = tree.file
            let keyStyle = defaultKeyStyle(of: tree)
            fileDates[file.path] = checkDatesLines(of: tree)
            for syntax in tree.declarations {
                let name = syntax.name
                _ = claim(name.text, at: Location(file, name.span), in: &taken, or: .redeclared(name.text))
                if syntax.kind == .service {
                    declareService(syntax, keyStyle: keyStyle)
                } else {
                    let type = declareType(syntax, in: nil, keyStyle: keyStyle)
                    if namespace.types[name.text] == nil { namespace.types[name.text] = type }
                }
            }
        }
        if namespace.name == nil { checkGeneratedNames(against: taken) }
    }

    private func defaultKeyStyle(of tree: SyntaxTree) -> KeyStyle? {
        guard let line = tree.keysLines.first else { return nil }
        for extra in tree.keysLines.dropFirst() {
            report(.repeatedLine("keys"), at: extra.span, notes: [note("first written here", at: line.span)])
        }
        if let style = KeyStyle(rawValue: line.style.text) { return style }
        let nearest = suggest(line.style.text, among: KeyStyle.allCases.map(\.rawValue))
        report(.unknownKeyStyle(line.style.text), at: line.style.span, suggesting: nearest)
        return nil
    }

    private func declareType(_ syntax: DeclarationSyntax, in parent: DeclaredType?, keyStyle: KeyStyle?) -> DeclaredType
    {
        let attributes = checkAttributes(syntax.preamble, on: AttributeDefinition.Place(syntax.kind))
        let type = DeclaredType(
            id: TypeID(index: types.count), syntax: syntax,
            symbol: typeSymbol(syntax.name, syntax.preamble, attributes),
            attributes: attributes, keyStyle: attributes.keyStyle ?? keyStyle, parent: parent,
            module: fileScope.own.name)
        types.append(type)
        if syntax.kind == .external { checkExternalName(type) }

        var taken = Claims<String>()
        for name in syntax.genericParameters {
            _ = claim(name.text, at: Location(file, name.span), in: &taken, or: .redeclared(name.text))
            type.genericIndices[name.text] = type.genericParameters.count
            type.genericParameters.append(typeSymbol(name, Preamble(), Attributes()))
        }
        for member in syntax.members {
            switch member {
            case .declaration(let inner) where inner.kind != .service:
                let name = inner.name
                let nested = declareType(inner, in: type, keyStyle: type.keyStyle)
                if claim(name.text, at: Location(file, name.span), in: &taken, or: .redeclared(name.text)) {
                    type.nested[name.text] = nested
                }
            case .enumCase(let enumCase):
                type.caseLocations[enumCase.name.text] = Location(file, enumCase.name.span)
            case .variant(let variant) where variant.type == nil:
                type.caseLocations[variant.name.text] = Location(file, variant.name.span)
            default: break
            }
        }
        return type
    }

    private func typeSymbol(_ name: Name, _ preamble: Preamble, _ attributes: Attributes) -> Symbol {
        if ReservedNames.modules.contains(name.text) {
            report(.moduleName(name.text), at: name.span)
        } else if name.text.hasPrefix(ReservedNames.typePrefix) {
            report(.reservedPrefix(name.text), at: name.span)
        }
        return symbol(name, preamble, attributes)
    }

    /// Other types are renamed where Swift needs it, but this one's name is the user's own.
    private func checkExternalName(_ type: DeclaredType) {
        if ReservedNames.types.contains(type.symbol.name) {
            report(.swiftReserves(type.symbol.name), at: type.symbol.location)
        }
    }

    private func declareService(_ syntax: DeclarationSyntax, keyStyle: KeyStyle?) {
        let attributes = checkAttributes(syntax.preamble, on: .service)
        let name = syntax.name.text
        if ReservedNames.types.contains(name) { report(.swiftReserves(name), at: syntax.name.span) }
        let stem = name.hasSuffix("Service") ? name : name + "Service"
        let service =
            DeclaredService(
                syntax: syntax, symbol: typeSymbol(syntax.name, syntax.preamble, attributes), attributes: attributes,
                keyStyle: attributes.keyStyle ?? keyStyle, className: stem == name ? stem + "Impl" : stem,
                mockName: attributes[.mockable] == nil ? nil : stem + "Mock")
        let namespace = fileScope.own
        namespace.serviceNames.formUnion([name, service.className, service.mockName ?? name])
        // Only types are imported.
        if namespace.name == nil { services.append(service) }
        // The parser has reported these; declaring them spares their uses an error each.
        for case .declaration(let inner) in syntax.members
        where inner.kind != .service && namespace.types[inner.name.text] == nil {
            namespace.types[inner.name.text] = declareType(inner, in: nil, keyStyle: keyStyle)
        }
    }

    /// Swift gives a number literal one of two standard aliases. If a spec hides both, swiftc crashes on the
    /// `hash(into:)` that it writes for a union's cases with values.
    func checkLiteralTypeNames() {
        let symbols = ["IntegerLiteralType", "FloatLiteralType"].compactMap { name -> Symbol? in
            guard let type = namespaces[0].types[name] else { return services.first { $0.symbol.name == name }?.symbol }
            if case .alias(let target) = type.kind, case .scalar = target.resolved { return nil }
            return type.symbol
        }
        let isNeeded = types.filter { $0.module == nil }.compactMap(\.union).contains {
            $0.unknownCase != nil || $0.tag?.rawType == .integer || $0.variants.contains { $0.payload != nil }
        }
        if symbols.count == 2, isNeeded { report(.hiddenLiteralTypes(symbols.map(\.name)), at: symbols[0].location) }
    }

    private func checkGeneratedNames(against declared: Claims<String>) {
        for service in services where declared[service.symbol.name] == service.symbol.location {
            let generated = [("class", service.className)] + (service.mockName.map { [("mock", $0)] } ?? [])
            for (role, name) in generated {
                guard let location = declared[name] else { continue }
                let note = Diagnostic.Note.declaration(of: service.symbol)
                report(.collides(name, withGenerated: role, of: service.symbol.name), at: location, notes: [note])
            }
        }
    }
}

extension AttributeDefinition.Place {
    package init(_ kind: DeclarationSyntax.Kind) {
        switch kind {
        case .model: self = .model
        case .enumeration: self = .enumeration
        case .union: self = .union
        case .alias: self = .alias
        case .external: self = .external
        case .service: self = .service
        }
    }
}
