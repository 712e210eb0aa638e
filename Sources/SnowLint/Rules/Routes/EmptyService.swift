import SnowSemantics
import SnowSyntax

extension Rule {
    static let emptyService = Rule(
        id: "empty-service",
        summary: "A service has no endpoints.",
        details: """
            It generates a protocol and a class that can do nothing. Add its endpoints, or remove it.
            """,
        bad: """
            service Weather {}
            """,
        good: """
            service Weather {
                GET /today
                func today() -> String
            }
            """
    ) { context in
        for service in context.api.services where service.endpoints.isEmpty {
            context.report("'\(service.symbol.name)' has no endpoints", at: service.symbol.location)
        }
    }
}
