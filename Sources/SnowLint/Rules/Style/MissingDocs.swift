import SnowSyntax

extension Rule {
    static let missingDocs = Rule(
        id: "missing-docs",
        isOnByDefault: false,
        summary: "A type, service or endpoint has no doc comment.",
        details: """
            `///` comments become Quick Help in Xcode and descriptions in an OpenAPI export. Turn the rule on for an \
            API that other teams call.
            """,
        bad: """
            model Post {
                title: String
            }
            """,
        good: """
            /// A published article.
            model Post {
                title: String
            }
            """
    ) { context in
        for node in context.nodes where node.preamble.documentation.allSatisfy(\.isEmpty) {
            switch node.kind {
            case .declaration(.external): continue
            case .declaration, .function:
                context.report("\(node.kind.noun) '\(node.name)' has no doc comment", at: node.location)
            default: continue
            }
        }
    }
}
