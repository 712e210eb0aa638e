import SnowSemantics

/// The JSON keys of the `@secret` fields that each type holds, at any depth.
struct SecretKeys {
    private var byType: [TypeID: Set<String>] = [:]

    init(_ api: API) {
        var pending: [(TypeID, String)] = []
        for type in api.types {
            for field in type.model?.fields ?? [] where field.type.coding.isSecret {
                pending.append((type.id, field.wireKey))
            }
        }
        guard !pending.isEmpty else { return }
        var holders: [TypeID: [TypeID]] = [:]
        for type in api.types {
            var members = type.model?.fields.map(\.type) ?? []
            if case .union(let union) = type.kind { members = union.variants.compactMap(\.payload) }
            for held in members.flatMap({ $0.resolved.declaredTypes }) { holders[held, default: []].append(type.id) }
        }
        while let (id, key) = pending.popLast() {
            if byType[id, default: []].insert(key).inserted { pending += (holders[id] ?? []).map { ($0, key) } }
        }
    }

    func keys(in types: @autoclosure () -> [TypeUse]) -> [String] {
        byType.isEmpty ? [] : types().flatMap { $0.resolved.declaredTypes }.flatMap { byType[$0] ?? [] }
    }
}
