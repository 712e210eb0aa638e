import SnowSemantics
import SnowSyntax

extension Rule {
    static let unusedType = Rule(
        id: "unused-type",
        summary: "No service leads to a type.",
        details: """
            An unused model costs build time and app size, and often shows that an endpoint names the wrong type. \
            Specs with no service at all are a library of models, and are not reported. For a type that only Swift \
            code uses, say so with `@allow`; the types inside its fields then count as used too.
            """,
        bad: """
            model Post {
                title: String
            }

            service Blog {
                GET /latest
                func latest() -> JSON
            }
            """,
        good: """
            model Post {
                title: String
            }

            service Blog {
                GET /latest
                func latest() -> Post
            }
            """
    ) { context in
        let api = context.api
        if api.services.isEmpty { return }
        var roots = context.operations.flatMap { $0.requestTypes + $0.replyTypes }
        roots += api.services.flatMap { $0.settings.errors.map(\.type) }
        let kept = Set(context.nodes.filter { $0.allows("unused-type") }.map(\.location))
        roots += api.types.filter { kept.contains($0.symbol.location) }.flatMap { $0.uses.map(\.type) }
        var used = api.reachableTypes(from: roots)
        // A type that only holds a used one is its namespace.
        for type in api.types.reversed() where used.contains(type.id) {
            if let parent = type.parent { used.insert(parent) }
        }
        let unused = api.types.filter { !used.contains($0.id) && $0.parent.map(used.contains) != false }
        let mentions = unused.contains(where: \.isAlias) ? countWords(in: context.trees) : [:]
        // The API no longer shows an alias that was spread, or that stands for a whole `Response<…>`.
        for type in unused where !type.isAlias || mentions[type.symbol.name, default: 0] <= 1 {
            context.report("no service uses '\(type.qualifiedName)'", at: type.symbol.location)
        }
    }
}

private func countWords(in trees: [SyntaxTree]) -> [String: Int] {
    var counts: [String: Int] = [:]
    for tree in trees {
        for token in tree.tokens where token.kind == .identifier { counts[tree.file.text(token.span), default: 0] += 1 }
    }
    return counts
}
