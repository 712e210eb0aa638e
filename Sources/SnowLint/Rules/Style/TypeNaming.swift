import SnowSyntax

extension Rule {
    static let typeNaming = Rule(
        id: "type-naming",
        summary: "A type or service is not named in UpperCamelCase.",
        details: """
            The name becomes a Swift type, and is not on the wire.
            """,
        bad: """
            model blog_post {
                title: String
            }
            """,
        good: """
            model BlogPost {
                title: String
            }
            """
    ) { context in
        for node in context.nodes {
            guard case .declaration(let kind) = node.kind, kind != .external,
                let better = camelCased(node.name, isUpper: true)
            else { continue }
            context.report(
                "\(kind.rawValue) '\(node.name)' should be UpperCamelCase, as in '\(better)'", at: node.location)
        }
    }
}
