import SnowSemantics
import SnowSyntax

extension Rule {
    static let unreachableError = Rule(
        id: "unreachable-error",
        summary: "An `@error` names only statuses that `@empty` accepts.",
        details: """
            A status in `@empty` gives `nil`. No error is thrown for it, so the model is never decoded.
            """,
        bad: """
            model Problem {
                message: String
            }

            service Blog {
                @empty(404)
                @error(404, Problem)
                GET /motto
                func motto() -> String?
            }
            """,
        good: """
            model Problem {
                message: String
            }

            service Blog {
                @empty(404)
                @error(400...499, Problem)
                GET /motto
                func motto() -> String?
            }
            """
    ) { context in
        for endpoint in context.operations.lazy.map(\.endpoint) {
            for rule in endpoint.settings.errors
            where rule.statuses?.allSatisfy(endpoint.result.emptyStatuses.contains) == true {
                context.report("no error is thrown for this status, since '@empty' accepts it", at: rule.location)
            }
        }
    }
}
