import SnowSemantics
import SnowSyntax

extension Rule {
    static let unusedToken = Rule(
        id: "unused-token",
        summary: "A service declares `@token`, but no endpoint sends it.",
        details: """
            `@token` only says where the token is kept and how it is sent. Without `@auth` on the service or an \
            endpoint, every call goes out anonymously.
            """,
        bad: """
            @token("Shop")
            service Shop {
                GET /cart
                func cart() -> String
            }
            """,
        good: """
            @token("Shop")
            @auth
            service Shop {
                GET /cart
                func cart() -> String
            }
            """
    ) { context in
        for service in context.api.services where !context.sendsToken(service) {
            guard let token = service.token else { continue }
            context.report(
                "no endpoint of '\(service.symbol.name)' has '@auth', so the token is never sent", at: token.location)
        }
    }
}
