import SnowSemantics
import SnowSyntax

/// What `SnowTesting` needs for samples. It is JSON in string literals, which cost a build next to nothing.
extension SwiftWriter {
    func writeExamples(of model: Model) {
        var entries: [Value.Entry] = []
        for field in model.fields {
            guard let example = field.example else { continue }
            entries.append(Value.Entry(key: field.wireKey, value: api.wireValue(of: example, as: field.type.resolved)))
        }
        if !entries.isEmpty { line("schema.add(examples: \(jsonLiteral(.dictionary(entries))))") }
        writeExternExamples(in: model.fields.map(\.type), to: "schema")
    }

    func writeExternExamples(in types: @autoclosure () -> [TypeUse], to receiver: String) {
        guard api.hasExternExamples else { return }
        var seen: Set<TypeID> = []
        for id in types().flatMap(\.resolved.declaredTypes) where seen.insert(id).inserted {
            guard let example = api[id].example else { continue }
            let type = spell(TypeUse(.declared(id, arguments: [])))
            line("\(receiver).add(example: \(jsonLiteral(example)), of: \(type).self)")
        }
    }

    /// The first tag of each variant.
    func tagsLiteral(of union: Union) -> String {
        jsonLiteral(.array(union.variants.map(\.tags[0].asValue)))
    }

    private func jsonLiteral(_ value: Value) -> String { StringLiteral.quoted(value.jsonText) }
}
