import SnowJSON
import SnowSyntax

/// The declarations of a file and their members, as document symbols.
struct Outline {
    let source: Source

    var nested: [JSONValue] { source.topLevel.compactMap(tree) }

    /// For a client that cannot show a tree.
    var flat: [JSONValue] {
        source.entities.compactMap { entity in
            Self.symbolKind(of: entity).map {
                .object([
                    "name": .string(entity.name.text), "kind": .int($0), "location": source.location(entity.span),
                    "containerName": entity.parent.map { .string($0.name.text) },
                ])
            }
        }
    }

    private func tree(of entity: Entity) -> JSONValue? {
        guard let kind = Self.symbolKind(of: entity) else { return nil }
        let detail = entity.endpoint?.route.map { $0.methodSpan.through($0.pathSpan) } ?? entity.type?.span
        let children = entity.children.compactMap(tree)
        return .object([
            "name": .string(entity.name.text), "detail": detail.map { .string(source.file.text($0)) },
            "kind": .int(kind), "range": source.range(entity.span), "selectionRange": source.range(entity.name.span),
            "children": children.isEmpty ? nil : .array(children),
        ])
    }

    /// The protocol's `SymbolKind`; `nil` for what an outline leaves out.
    private static func symbolKind(of entity: Entity) -> Int? {
        let (method, field, enumeration, interface, constant, enumMember, structure) = (6, 8, 10, 11, 14, 22, 23)
        switch entity.kind {
        case .declaration(let syntax) where syntax.kind == .service: return interface
        case .declaration(let syntax): return [.enumeration, .union].contains(syntax.kind) ? enumeration : structure
        case .field(let syntax): return syntax.isConstant ? constant : field
        case .enumCase, .variant: return enumMember
        case .endpoint: return method
        case .genericParameter, .parameter, .label: return nil
        }
    }
}
