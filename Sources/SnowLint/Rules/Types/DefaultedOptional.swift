import SnowSemantics
import SnowSyntax

extension Rule {
    static let defaultedOptional = Rule(
        id: "defaulted-optional",
        isAboutReplies: true,
        summary: "An optional field of a reply has a default other than `nil`.",
        details: """
            The default applies when the key is missing or `null`, so the field is never `nil` after decoding. \
            Callers unwrap it for nothing, and cannot see that the server sent no value. Drop the `?` or the default.
            """,
        bad: """
            model Page {
                size: Int? = 20
            }

            service Blog {
                GET /page
                func page() -> Page
            }
            """,
        good: """
            model Page {
                size: Int = 20
            }

            service Blog {
                GET /page
                func page() -> Page
            }
            """
    ) { context in
        for type in context.api.types {
            for field in type.model?.fields ?? [] where field.type.resolved.isOptional && !field.isConstant {
                guard let value = field.defaultValue, value != .null, context.usage.received.contains(type.id) else {
                    continue
                }
                context.report(
                    "'\(field.symbol.name)' is never 'nil' in a reply, since its default replaces a missing value",
                    at: context.location(ofDefaultOf: field.symbol))
            }
        }
    }
}
