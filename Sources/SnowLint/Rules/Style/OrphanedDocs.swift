import SnowSyntax

extension Rule {
    static let orphanedDocs = Rule(
        id: "orphaned-docs",
        summary: "A `///` comment documents nothing.",
        details: """
            A doc comment goes on the lines above a declaration, member or parameter. At the end of a line, or before \
            a closing brace, it never reaches the generated code.
            """,
        bad: """
            model Post {
                views: Int /// Counted once a day.
            }
            """,
        good: """
            model Post {
                /// Counted once a day.
                views: Int
            }
            """
    ) { context in
        for tree in context.trees {
            for comment in tree.comments where comment.kind == .documentation {
                let next = tree.tokens.first(endingAfter: comment.span.end)?.kind
                guard comment.isTrailing || next != .identifier && next != .at && next != .ellipsis else { continue }
                let marker = Span(comment.span.start, comment.span.start + "///".count)
                context.report(
                    "this comment documents nothing; put it above its subject, or start it with '//'",
                    at: Location(tree.file, comment.span), fix: .replace(marker, with: "//", isSafe: false))
            }
        }
    }
}
