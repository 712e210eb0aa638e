import SnowSemantics
import SnowSyntax

extension Rule {
    static let redundantAttribute = Rule(
        id: "redundant-attribute",
        summary: "An endpoint's attribute changes nothing.",
        details: """
            An endpoint that repeats its service's `@timeout`, `@deadline` or `@retry` is left behind when the \
            service's value is changed. `@idempotent` only matters on POST, PATCH and CONNECT, and the raw chunks \
            of an `EventStream<Data>` have no event for `@stream(until:)`. `snow lint --fix` removes the attribute.
            """,
        bad: """
            @timeout(10)
            service Weather {
                @timeout(10)
                GET /today
                func today() -> String
            }
            """,
        good: """
            @timeout(10)
            service Weather {
                GET /today
                func today() -> String
            }
            """
    ) { context in
        for operation in context.operations {
            let (endpoint, inherited) = (operation.endpoint, operation.service.settings)
            func report(_ attribute: AttributeName, because reason: String = "the service says the same") {
                guard let location = context.location(ofAttribute: attribute, on: endpoint.symbol) else { return }
                context.report(
                    "\(attribute.quoted) changes nothing: \(reason)", at: location, fix: .removeAttribute(at: location))
            }
            if let timeout = endpoint.settings.timeout, timeout == inherited.timeout { report(.timeout) }
            if let deadline = endpoint.settings.deadline, deadline == inherited.deadline { report(.deadline) }
            if let retries = endpoint.settings.retries, retries == inherited.retries { report(.retry) }
            if endpoint.isMarkedIdempotent, endpoint.method.isIdempotent {
                report(.idempotent, because: "\(endpoint.method.rawValue) is always idempotent")
            }
            if case .events(let element, hasMetadata: false, .some) = endpoint.result.body,
                element.resolved == .scalar(.data)
            {
                report(.stream, because: "raw chunks are not cut into events")
            }
        }
    }
}
