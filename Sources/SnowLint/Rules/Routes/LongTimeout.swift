import SnowSemantics
import SnowSyntax

extension Rule {
    static let longTimeout = Rule(
        id: "long-timeout",
        summary: "A timeout looks like milliseconds.",
        details: """
            `@timeout` counts seconds, so a call with `@timeout(5000)` hangs for over an hour before it fails. The \
            rule reports whole thousands, and anything longer than a day, also in `@deadline`.
            """,
        bad: """
            @timeout(5000)
            service Weather {
                GET /today
                func today() -> String
            }
            """,
        good: """
            @timeout(5)
            service Weather {
                GET /today
                func today() -> String
            }
            """
    ) { context in
        func check(_ settings: RequestSettings, of symbol: Symbol) {
            for (name, seconds) in [(AttributeName.timeout, settings.timeout), (.deadline, settings.deadline)] {
                guard let seconds, seconds >= 1000,
                    seconds > 86_400 || seconds.truncatingRemainder(dividingBy: 1000) == 0
                else { continue }
                context.report(
                    "\(name.quoted) counts seconds, and this looks like milliseconds",
                    at: context.location(ofAttribute: name, on: symbol) ?? symbol.location)
            }
        }
        for service in context.api.services { check(service.settings, of: service.symbol) }
        for endpoint in context.operations.lazy.map(\.endpoint) { check(endpoint.settings, of: endpoint.symbol) }
    }
}
