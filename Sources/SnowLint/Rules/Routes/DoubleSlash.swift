import SnowSemantics
import SnowSyntax

extension Rule {
    static let doubleSlash = Rule(
        id: "double-slash",
        summary: "A path has two slashes in a row.",
        details: """
            Snow sends the path as it is written. Servers and proxies differ on whether they tidy such a path, \
            redirect it or refuse it.
            """,
        bad: """
            service Blog {
                GET /posts//latest
                func latest() -> String
            }
            """,
        good: """
            service Blog {
                GET /posts/latest
                func latest() -> String
            }
            """
    ) { context in
        for endpoint in context.operations.lazy.map(\.endpoint) {
            guard case .path(let pieces, _) = endpoint.target else { continue }
            for case .text(let text) in pieces
            where zip(text.utf8, text.utf8.dropFirst()).contains(where: { $0 == ASCII.slash && $1 == ASCII.slash }) {
                context.report("the path has two slashes in a row", at: endpoint.routeLocation)
            }
        }
    }
}
