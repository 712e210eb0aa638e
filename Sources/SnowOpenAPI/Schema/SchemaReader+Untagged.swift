import SnowSemantics

/// Choices that no tag decides, so that decoding must tell the variants apart.
extension SchemaReader {
    func untaggedUnion(of schema: Schema) -> Form {
        var signatures: Set<String> = []
        var variants = leaves(of: schema, throughNames: false).schemas.filter {
            signatures.insert(signature($0)).inserted
        }
        // Only decoding needs to tell variants apart.
        if !usage[schema.node].isOnlySent, case let alike = indistinguishable(variants), !alike.isEmpty {
            if alike.count == variants.count { return blend(alike, in: schema) }
            let blended = Set(alike)
            variants.removeAll(where: blended.contains)
            if case .same(let model) = blend(alike, in: schema) { variants.append(model) }
        }
        guard variants.count > 1 else { return variants.first.map(Form.same) ?? .json }
        // The first variant that decodes is taken, so the choosy ones go first.
        let ranked = variants.map { (variant: Form.Variant(schema: $0), rank: rank($0)) }
        return .union(ranked.sorted { $0.rank < $1.rank }.map(\.variant), tag: nil)
    }

    func blend(_ models: [Schema], in schema: Schema) -> Form {
        let message = "nothing tells these variants apart when they are decoded, so one model has the fields of all"
        note(Flaw(.fallback, message, at: facets(of: schema).choices.first ?? schema.node), on: schema)
        return .same(self.schema(.blend(models.map(resolved)), at: schema.node))
    }

    /// Equal for variants that have one Snow type.
    private func signature(_ schema: Schema, depth: Int = 0) -> String {
        let end = resolved(schema)
        switch depth < 4 ? leafForm(end) : nil {
        case .scalar(let scalar): return scalar.rawValue
        case .binary: return Scalar.string.rawValue
        case .array(let element): return "[\(element.map { signature($0, depth: depth + 1) } ?? "JSON")]"
        case .dictionary(let value): return "{\(value.map { signature($0, depth: depth + 1) } ?? "JSON")}"
        default: return String(UInt(bitPattern: ObjectIdentifier(end)))
        }
    }

    private func rank(_ variant: Schema) -> Int {
        switch leafForm(variant) {
        case .model:
            let properties = facets(of: resolved(variant)).properties
            return properties.isEmpty
                ? 3 : -properties.count(where: \.isRequired) + (properties.contains(where: \.isRequired) ? 0 : 1)
        case .dictionary(let value): return value == nil ? 2 : 0
        case .array(nil), .binary, .scalar(.string), .scalar(.double), .scalar(.float), .scalar(.decimal): return 2
        default: return 0
        }
    }

    /// The models that another model would always be decoded in place of, together with those others.
    private func indistinguishable(_ variants: [Schema]) -> [Schema] {
        let models = variants.filter { leafForm($0)?.isModel == true && !facets(of: resolved($0)).properties.isEmpty }
        let groups = Dictionary(grouping: models) { model in
            Set(facets(of: resolved(model)).properties.filter(\.isRequired).map(\.key))
        }
        var alike: Set<Schema> = []
        for group in groups.values where group.count > 1 {
            // Comparing every pair is quadratic, so a huge group is blended unseen.
            guard group.count <= 100 else {
                alike.formUnion(group)
                continue
            }
            let marks = group.map(requiredMarks(of:))
            for first in group.indices {
                for second in group.indices[(first + 1)...]
                where !marks[first].contains(where: { marks[second][$0.key]?.isDisjoint(with: $0.value) == true }) {
                    alike.formUnion([group[first], group[second]])
                }
            }
        }
        return models.filter(alike.contains)
    }

    /// For each required key, the values that it may have, or else their kinds.
    private func requiredMarks(of model: Schema) -> [String: Set<String>] {
        var marks: [String: Set<String>] = [:]
        for property in facets(of: resolved(model)).properties where property.isRequired {
            let types = types(of: facets(of: resolved(property.schema)))
            if let values = property.schema.inheritedTraits?.values {
                marks[property.key + " value"] = Set(values.compactMap(\.text))
            }
            if !types.isEmpty {
                marks[property.key + " type"] = Set(types.map { ($0 == .integer ? .number : $0).rawValue })
            }
        }
        return marks
    }
}
