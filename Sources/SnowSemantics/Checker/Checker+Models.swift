import SnowSyntax

extension Checker {
    private enum Part {
        case field(Field)
        case spread(DeclaredType, TypeUse, span: Span)
    }

    /// Checks each model's own fields, then expands spreads, the spread model first.
    func checkModels() {
        let parts = types.map { $0.syntax.kind == .model ? checkParts(of: $0) : [] }
        var graph = Graph(count: types.count)
        for (index, own) in parts.enumerated() {
            for case .spread(let source, _, _) in own { graph.addEdge(from: index, to: source.id.index) }
        }
        let components = graph.components()
        for start in components.cycleStarts {
            reportCycle(ErrorMessage.spreadCycle, from: start, in: graph, components)
        }
        var budget = Limits.spreadFields
        for index in components.order where types[index].syntax.kind == .model {
            let acyclic =
                components.cycleStarts.isEmpty
                ? parts[index]
                : parts[index].filter { part in
                    guard case .spread(let source, _, _) = part else { return true }
                    return !components.areOnOneCycle(index, source.id.index)
                }
            types[index].kind = .model(assemble(types[index], from: acyclic, spreadBudget: &budget))
        }
    }

    private func checkParts(of type: DeclaredType) -> [Part] {
        file = type.file
        var parts: [Part] = []
        var names = Claims<String>()
        for member in type.syntax.members {
            if case .field(let syntax) = member {
                let name = syntax.name
                let isFirst = claim(name.text, at: Location(file, name.span), in: &names, or: .redeclared(name.text))
                let field = checkField(syntax, of: type)
                if isFirst { parts.append(.field(field)) }
            } else if case .spread(let syntax) = member {
                _ = checkAttributes(syntax.preamble, on: .spread)
                // The fields of a spread take the formats of its arguments along, so the model needs none.
                let hadFormattedArguments = hasFormattedArguments
                defer { hasFormattedArguments = hadFormattedArguments }
                guard let use = resolve(syntax.type, in: type) else { continue }
                if case .declared(let id, _) = use.resolved, self[id].syntax.kind == .model {
                    parts.append(.spread(self[id], use, span: syntax.span))
                } else {
                    report(.spreadOfNonModel(describe(use.written)), at: syntax.type.span)
                }
            }
        }
        return parts
    }

    private func checkField(_ syntax: FieldSyntax, of owner: DeclaredType) -> Field {
        let attributes = checkAttributes(syntax.preamble, on: .field)
        let symbol = symbol(syntax.name, syntax.preamble, attributes)
        var type = resolve(syntax.type, in: owner).flatMap {
            $0.resolved.isPatch || requireValue($0.resolved, at: syntax.type.span)
                ? applyingFormat(of: attributes, to: $0) : nil
        }
        if syntax.isConstant, syntax.defaultValue == nil {
            report(.constantWithoutValue(symbol.name), at: syntax.name.span)
        }
        let value = type.flatMap { type in syntax.defaultValue.flatMap { checkValue($0, as: type, of: symbol) } }
        if let lossy = attributes[.lossy], let use = type { type?.coding.isLossy = checkLossy(lossy, on: syntax, use) }
        let isRest = type.map { checkRest(attributes, on: syntax, $0) } ?? false
        if let secret = attributes[.secret] {
            if isRest { report(.restHasNo("key by which '@secret' could find it"), at: secret.span) }
            type?.coding.isSecret = true
        }
        return Field(
            symbol: symbol,
            wireKey: isRest ? "*" : attributes[.key]?.string ?? owner.keyStyle?.key(for: symbol.name) ?? symbol.name,
            isKeyStated: !isRest && (attributes[.key] != nil || owner.keyStyle != nil), type: type ?? .unresolved,
            defaultValue: isRest ? .dictionary([]) : value,
            example: type.flatMap { checkExample(attributes[.example], on: syntax, symbol, as: $0) },
            isConstant: syntax.isConstant && value != nil,
            isMarkedAsID: attributes[.id] != nil,
            isRest: isRest)
    }

    private func checkLossy(_ attribute: Attribute, on field: FieldSyntax, _ type: TypeUse) -> Bool {
        if field.isConstant || type.resolved.isPatch {
            report(.lossyNotAllowed(on: field.isConstant ? "a constant" : "a 'Patch'"), at: attribute.span)
        } else if !type.resolved.isCollection, !type.resolved.isOptional, field.defaultValue == nil {
            report(
                .attributeNeeds(.lossy, "an array, a dictionary, an optional or a default"), at: attribute.span,
                fix: .insert("?", at: field.type.span.end, isSafe: false))
        } else {
            return true
        }
        return false
    }

    private func checkRest(_ attributes: Attributes, on field: FieldSyntax, _ type: TypeUse) -> Bool {
        guard attributes[.rest] != nil else { return false }
        guard case .dictionary = type.resolved else {
            let right =
                if case .dictionary = type.resolved.withoutOptional { describe(type.resolved.withoutOptional) } else {
                    "[String: JSON]"
                }
            report(.restType(describe(type.written)), at: field.type.span, suggesting: right)
            return false
        }
        if let key = attributes[.key] {
            report(.restHasNo("key"), at: key.span, fix: .remove(key.span, called: "'@key'"))
        }
        guard let value = field.defaultValue else { return true }
        if case .dictionary(let pairs) = value.kind, !pairs.isEmpty || field.isConstant {
            report(.restHasNo("value of its own: it is empty by default"), at: value.span)
        }
        return true
    }

    private func assemble(_ type: DeclaredType, from parts: [Part], spreadBudget: inout Int) -> Model {
        file = type.file
        var fields: [Field] = []
        var spreads: [TypeID] = []
        var names = Claims<String>()
        var keys = Claims<String>()
        var rests = Claims<Bool>()
        var identity: Location?
        let hasSpread = parts.contains { if case .spread = $0 { true } else { false } }
        let hasOwnIdentity =
            hasSpread && parts.contains { if case .field(let field) = $0 { field.isMarkedAsID } else { false } }

        func add(_ field: Field, at location: Location) {
            let name = field.symbol.name
            guard !hasSpread || claim(name, at: location, in: &names, or: .redeclared(name)),
                field.isRest
                    ? claim(true, at: location, in: &rests, or: .secondRest)
                    : claim(field.wireKey, at: location, in: &keys, or: .repeatedKey(field.wireKey, of: name))
            else { return }
            fields.append(field)
            guard field.isMarkedAsID else { return }
            if let identity {
                report(.secondIdentity, at: location, notes: [.theOther(at: identity)])
            }
            identity = location
        }

        for part in parts {
            switch part {
            case .field(let field):
                add(field, at: field.symbol.location)
            case .spread(let source, let use, let span):
                let arguments = use.resolved.children
                guard spreadBudget >= 0, let copied = source.model?.fields else { continue }
                spreads.append(source.id)
                spreadBudget -= copied.count
                if spreadBudget < 0 { report(.tooManySpreadFields, at: span) }
                for original in copied {
                    var field = original.substituting(arguments, formats: use.coding.format)
                    if case .arguments = field.coding.format { hasFormattedArguments = true }
                    if hasOwnIdentity { field.isMarkedAsID = false }
                    if arguments.isEmpty || isWithinLimit(field.type.resolved, at: span),
                        hasSwiftNames(field.type, in: type, at: span)
                    {
                        add(field, at: Location(file, span))
                    }
                }
            }
        }
        let model = Model(genericParameters: type.genericParameters, fields: fields, spreads: spreads)
        if let identity { checkIdentityName(of: model, markedAt: identity) }
        return model
    }

    /// `Identifiable` needs the name `id` for itself.
    private func checkIdentityName(of model: Model, markedAt location: Location) {
        guard let other = model.fields.first(where: { $0.symbol.name == "id" && !$0.isMarkedAsID }) else { return }
        let note = Diagnostic.Note("rename this field, and keep its key with '@key(\"id\")'", at: other.symbol.location)
        report(.identityHidesField, at: location, notes: [note])
    }
}
