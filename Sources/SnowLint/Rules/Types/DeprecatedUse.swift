import SnowSemantics
import SnowSyntax

extension Rule {
    static let deprecatedUse = Rule(
        id: "deprecated-use",
        summary: "Something that is not deprecated depends on a deprecated model.",
        details: """
            Its callers get a warning that they can do nothing about. Move it to the model's replacement, or \
            deprecate it too.
            """,
        bad: """
            @deprecated("Use Article.")
            model Post {
                title: String
            }

            service Blog {
                GET /latest
                func latest() -> Post
            }
            """,
        good: """
            @deprecated("Use Article.")
            model Post {
                title: String
            }

            service Blog {
                @deprecated("Use latestArticle.")
                GET /latest
                func latest() -> Post
            }
            """
    ) { context in
        let api = context.api
        guard api.types.contains(where: { $0.symbol.deprecation != nil }) else { return }
        func isDeprecated(_ type: TypeDeclaration) -> Bool {
            type.symbol.deprecation != nil || type.parent.map { isDeprecated(api[$0]) } == true
        }
        func check(_ type: ValueType, usedBy user: Symbol) {
            if case .declared(let id, _) = type, api[id].symbol.deprecation != nil {
                context.report(
                    "'\(user.name)' uses the deprecated '\(api[id].qualifiedName)', and is not deprecated itself",
                    at: user.location)
            }
            for child in type.children { check(child, usedBy: user) }
        }
        for type in api.types where !isDeprecated(type) && !type.isAlias {
            for use in type.uses where use.user.deprecation == nil { check(use.type.resolved, usedBy: use.user) }
        }
        for operation in context.operations where operation.endpoint.symbol.deprecation == nil {
            for type in operation.requestTypes + operation.resultTypes {
                check(type.resolved, usedBy: operation.endpoint.symbol)
            }
        }
    }
}
