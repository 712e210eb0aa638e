import SnowSyntax

extension Checker {
    /// The most values that a model holds in place. docs/performance.md says how it was chosen.
    private static let inlineLimit = 16

    /// Decides which models keep their fields on the heap, so that each has a small and finite size.
    func chooseBoxes(_ stored: Containment) {
        boxCycles(stored)
        boxSecrets()
        boxLargeModels()
    }

    /// A boxed model has a mirror of its own, which is where `print` and `dump` learn what to hide.
    private func boxSecrets() {
        for type in types {
            guard var model = type.model, model.fields.contains(where: { $0.type.coding.isSecret }) else { continue }
            model.isBoxed = true
            type.kind = .model(model)
        }
    }

    /// A union keeps its payload on the heap, so only a cycle of models needs a box. Each has an optional edge.
    private func boxCycles(_ stored: Containment) {
        var graph = Graph(count: types.count)
        for type in types where type.model != nil {
            for held in stored.members[type.id.index].joined() { graph.addEdge(from: type.id.index, to: held) }
        }
        let components = graph.components()
        if components.cycleStarts.isEmpty { return }
        for type in types {
            guard var model = type.model else { continue }
            model.isBoxed = zip(model.fields, stored.members[type.id.index]).contains { field, held in
                // A plain field of a plain model is required, so its cycle has an optional edge elsewhere.
                if case .declared(_, []) = field.type.resolved { return false }
                return held.contains { components.areOnOneCycle(type.id.index, $0) }
            }
            type.kind = .model(model)
        }
    }

    /// Counts the values that each model holds in place, held models first. Any other type counts as one.
    private func boxLargeModels() {
        var graph = Graph(count: types.count)
        for type in types {
            guard let model = type.model, !model.isBoxed else { continue }
            for field in model.fields {
                if case .declared(let held, _) = field.type.resolved.inPlace {
                    graph.addEdge(from: type.id.index, to: held.index)
                }
            }
        }
        var counts = [Int](repeating: 1, count: types.count)
        for index in graph.components().order {
            guard var model = types[index].model, !model.isBoxed else { continue }
            var total = 0
            for field in model.fields {
                switch field.type.resolved.inPlace {
                case .declared(let held, _): total += counts[held.index]
                // Its argument may be the largest of models.
                case .parameter: total += Checker.inlineLimit
                default: total += 1
                }
            }
            if total > Checker.inlineLimit {
                model.isBoxed = true
                types[index].kind = .model(model)
            } else {
                counts[index] = max(total, 1)
            }
        }
    }
}

extension ValueType {
    /// An optional and a `Patch` hold their value in place.
    fileprivate var inPlace: ValueType {
        switch self {
        case .optional(let wrapped), .patch(let wrapped): wrapped.inPlace
        default: self
        }
    }
}
