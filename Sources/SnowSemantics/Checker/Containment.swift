/// Numbers every generic parameter of every model.
struct GenericSlots {
    private var starts: [Int] = []
    private(set) var owners: [TypeID] = []

    init(_ types: [DeclaredType]) {
        for type in types {
            starts.append(owners.count)
            for _ in type.genericParameters { owners.append(type.id) }
        }
    }

    var count: Int { owners.count }

    subscript(id: TypeID, index: Int) -> Int { starts[id.index] + index }
}

/// Which declared types each field and variant holds in place: not in an array or dictionary, but through generics.
struct Containment {
    /// By type, then by field or variant.
    private(set) var members: [[[Int]]] = []

    init(_ types: [DeclaredType], _ slots: GenericSlots, throughOptionals: Bool) {
        /// Calls `found` with each part of `type`, and the slots that must hold their argument for it to be in place.
        func walk(_ type: ValueType, via: [Int], found: (ValueType, [Int]) -> Void) {
            switch type {
            case .optional(let inner), .patch(let inner):
                if throughOptionals { walk(inner, via: via, found: found) }
            case .parameter:
                found(type, via)
            case .declared(let id, let arguments):
                found(type, via)
                for (index, argument) in arguments.enumerated() {
                    walk(argument, via: via + [slots[id, index]], found: found)
                }
            default: break
            }
        }

        var rules = Implications(factCount: slots.count)
        for type in types where !type.genericParameters.isEmpty {
            for field in type.model?.fields ?? [] {
                walk(field.type.resolved, via: []) { part, via in
                    if case .parameter(let index, _) = part { rules.add(slots[type.id, index], ifAll: via) }
                }
            }
        }
        let holds = rules.solve()

        func held(by type: ValueType?) -> [Int] {
            var targets: [Int] = []
            guard let type else { return targets }
            walk(type, via: []) { part, via in
                if case .declared(let id, _) = part, via.allSatisfy({ holds[$0] }) { targets.append(id.index) }
            }
            return targets
        }
        members = types.map { type in
            type.model?.fields.map { held(by: $0.type.resolved) } ?? type.union?.variants.map {
                held(by: $0.payload?.resolved)
            } ?? []
        }
    }
}
