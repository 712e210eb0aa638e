import SnowSemantics
import SnowSyntax

extension Rule {
    static let closedReplyType = Rule(
        id: "closed-reply-type",
        isOnByDefault: false,
        isAboutReplies: true,
        summary: "A `@closed` enum or union is part of a reply.",
        details: """
            When the server adds a value, every installed copy of the app fails to decode the whole reply. An open \
            type keeps the new value as `unknown`.
            """,
        bad: """
            @closed
            enum Status {
                draft
                published
            }

            service Blog {
                GET /status
                func status() -> Status
            }
            """,
        good: """
            enum Status {
                draft
                published
            }

            service Blog {
                GET /status
                func status() -> Status
            }
            """
    ) { context in
        for type in context.api.types where context.usage.received.contains(type.id) {
            guard let location = context.location(ofAttribute: .closed, on: type.symbol) else { continue }
            context.report(
                "a new value of '\(type.qualifiedName)' would make whole replies fail to decode", at: location)
        }
    }
}
