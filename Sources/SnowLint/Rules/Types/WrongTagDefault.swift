import SnowSemantics

extension Rule {
    static let wrongTagDefault = Rule(
        id: "wrong-tag-default",
        summary: "A variant's model has a default for the tag that does not select the variant.",
        details: """
            A model that declares the tag field sends its own value. With this default, the variant goes out under \
            another tag unless the caller remembers to set it. Correct the default, or remove the field.
            """,
        bad: """
            @tag("type")
            union Pet {
                cat: Cat
            }

            model Cat {
                type: String = "Cat"
            }
            """,
        good: """
            @tag("type")
            union Pet {
                cat: Cat
            }

            model Cat {
                type: String = "cat"
            }
            """
    ) { context in
        for type in context.api.types {
            guard case .union(let union) = type.kind else { continue }
            for variant in union.variants {
                guard let field = variant.tagField, let sent = field.defaultTag, !variant.tags.contains(sent) else {
                    continue
                }
                context.report(
                    "'\(variant.symbol.name)' is sent with the tag \(sent.literal) by default, which does not select it",
                    at: variant.symbol.location,
                    notes: [.init("the default is here", at: context.location(ofDefaultOf: field.symbol))])
            }
        }
    }
}
