import SnowAnalysis
import SnowSyntax

extension Rule {
    static let orphanedDocs = Rule(
        id: "orphaned-docs",
        summary: "A `///` comment documents nothing.",
        details: """
            A doc comment goes on the lines above a declaration, member or parameter. Anywhere else, such as at the end \
            of a line or before a closing brace, it never reaches the generated code.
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
        let nodes = Dictionary(grouping: context.nodes, by: \.location.file)
        for tree in context.trees {
            let comments = tree.comments.filter { $0.kind == .documentation }
            if comments.isEmpty { continue }
            let subjects = documentedOffsets(in: tree, nodes: nodes[tree.file, default: []])
            for comment in comments {
                let next = tree.tokens.first(endingAfter: comment.span.end)?.span.start
                guard comment.isTrailing || next.map(subjects.contains) != true else { continue }
                let marker = Span(comment.span.start, comment.span.start + "///".count)
                context.report(
                    "this comment documents nothing; put it above its subject, or start it with '//'",
                    at: Location(tree.file, comment.span), fix: .replace(marker, with: "//", isSafe: false))
            }
        }
    }
}

/// Where the tokens start that take a doc comment: a node's first, the one after each of its attributes, and `func`.
private func documentedOffsets(in tree: SyntaxTree, nodes: [Node]) -> Set<Int> {
    var offsets = Set(nodes.map(\.span.start))
    for attribute in nodes.lazy.flatMap(\.preamble.attributes) {
        if let next = tree.tokens.first(endingAfter: attribute.span.end) { offsets.insert(next.span.start) }
    }
    for case .endpoint(let endpoint) in tree.declarations.lazy.flatMap(\.members) {
        offsets.insert(endpoint.keyword.start)
    }
    return offsets
}
