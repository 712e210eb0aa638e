import SnowSemantics
import SnowSyntax

extension Rule {
    static let trailingPunctuation = Rule(
        id: "trailing-punctuation",
        summary: "A path ends in `,`, `;` or `:`.",
        details: """
            A path ends only at white space, so a sign that was meant as a separator, or was copied from YAML, is \
            sent as part of the address.
            """,
        bad: """
            service Blog {
                GET /posts;
                func posts() -> [String]
            }
            """,
        good: """
            service Blog {
                GET /posts
                func posts() -> [String]
            }
            """
    ) { context in
        for route in context.operations.lazy.map(\.endpoint.routeLocation) {
            let last = Span(route.span.end - 1, route.span.end)
            guard ",;:".utf8.contains(route.file.bytes[last.start]) else { continue }
            let sign = "'\(route.file.text(last))'"
            // Removing it changes the request, and a few servers do want it.
            context.report(
                "this \(sign) is sent as part of the address", at: Location(route.file, last),
                fix: .remove(last, called: "the \(sign)", isSafe: false))
        }
    }
}
