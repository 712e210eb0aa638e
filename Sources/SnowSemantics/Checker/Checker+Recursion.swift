import SnowSyntax

extension Checker {
    /// Refuses the types that no finite value or no Swift program could have, and lays out the others.
    func checkRecursion() {
        let slots = GenericSlots(types)
        refuseGrowingGenerics(slots)
        refuseSelfRequirement(Containment(types, slots, throughOptionals: false))
        refuseUntaggedLoops()
        chooseBoxes(Containment(types, slots, throughOptionals: true))
    }

    /// `G<T> { next: G<[T]>? }` needs `G<[[T]]>`, and so on without end.
    private func refuseGrowingGenerics(_ slots: GenericSlots) {
        guard slots.count > 0 else { return }
        var graph = Graph(count: slots.count)
        var growing: [(source: Int, target: Int, field: Field, owner: DeclaredType)] = []
        for owner in types where !owner.genericParameters.isEmpty {
            for field in owner.model?.fields ?? [] {
                /// Returns the owner's parameters that occur in `type`.
                func visit(_ type: ValueType) -> [Int] {
                    if case .parameter(let index, _) = type { return [index] }
                    guard case .declared(let id, let arguments) = type else { return type.children.flatMap(visit) }
                    return arguments.enumerated().flatMap { position, argument in
                        let found = visit(argument)
                        for index in found {
                            let (source, target) = (slots[owner.id, index], slots[id, position])
                            graph.addEdge(from: source, to: target)
                            if !argument.children.isEmpty { growing.append((source, target, field, owner)) }
                        }
                        return found
                    }
                }
                _ = visit(field.type.resolved)
            }
        }
        let components = graph.components()
        var reported: Set<Int> = []
        for edge in growing
        where components.areOnOneCycle(edge.source, edge.target)
            && reported.insert(components.index[edge.source]).inserted
        {
            let back =
                edge.source == edge.target
                ? [] : graph.shortestPath(from: edge.target, to: edge.source, in: components).dropFirst()
            let names =
                [edge.owner.qualifiedName, describe(edge.field.type.written)]
                + back.map { self[slots.owners[$0]].qualifiedName }
            report(.growingGeneric(describeCycle(names)), at: edge.field.symbol.location)
        }
    }

    /// A type has a finite value if all its required fields have one, or any of its variants.
    private func refuseSelfRequirement(_ required: Containment) {
        var rules = Implications(factCount: types.count)
        var graph = Graph(count: types.count)
        for type in types {
            let members = required.members[type.id.index]
            if let union = type.union, union.variants.count == type.syntax.members.count(where: \.isVariant),
                !members.isEmpty
            {
                for needs in members { rules.add(type.id.index, ifAll: needs) }
                if union.unknownCase != nil { rules.add(type.id.index, ifAll: []) }
            } else {
                rules.add(type.id.index, ifAll: type.union == nil ? members.flatMap { $0 } : [])
            }
        }
        let isFinite = rules.solve()
        guard isFinite.contains(false) else { return }
        for index in types.indices where !isFinite[index] {
            for target in required.members[index].joined() where !isFinite[target] {
                graph.addEdge(from: index, to: target)
            }
        }
        let components = graph.components()
        for start in components.cycleStarts {
            reportCycle(ErrorMessage.requiresItself, from: start, in: graph, components)
        }
        for index in types.indices where !isFinite[index] && types[index].union != nil {
            // It has been reported, and must not be again as a loop of untagged unions.
            types[index].kind = types[index].union.map { .union(Union(tag: $0.tag, variants: [], unknownCase: nil)) }
        }
    }

    /// Decoding such a union would try itself on the same JSON for ever.
    private func refuseUntaggedLoops() {
        var graph = Graph(count: types.count)
        var hasEdges = false
        for type in types {
            guard let union = type.union, union.tag == nil, !type.attributes.mayInclude(.tag) else { continue }
            for case .declared(let id, _) in union.variants.compactMap(\.payload?.resolved.withoutOptional) {
                graph.addEdge(from: type.id.index, to: id.index)
                hasEdges = true
            }
        }
        guard hasEdges else { return }
        let components = graph.components()
        for start in components.cycleStarts {
            reportCycle(ErrorMessage.untaggedLoop, from: start, in: graph, components)
        }
    }
}

extension MemberSyntax {
    fileprivate var isVariant: Bool { if case .variant = self { true } else { false } }
}
