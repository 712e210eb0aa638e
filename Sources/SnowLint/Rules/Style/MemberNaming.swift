import SnowSyntax

extension Rule {
    static let memberNaming = Rule(
        id: "member-naming",
        summary: "A field, case, variant, function or parameter is not named in lowerCamelCase.",
        details: """
            These names become Swift API. The wire keeps its own spelling through `@keys`, `@key`, a case's value or \
            a parameter's wire name.
            """,
        bad: """
            model Post {
                user_id: Int
            }
            """,
        good: """
            @keys(snake_case)
            model Post {
                userID: Int
            }
            """
    ) { context in
        for node in context.nodes {
            if case .declaration = node.kind { continue }
            guard let better = camelCased(node.name, isUpper: false) else { continue }
            context.report(
                "\(node.kind.noun) '\(node.name)' should be lowerCamelCase, as in '\(better)'", at: node.location)
        }
    }
}
