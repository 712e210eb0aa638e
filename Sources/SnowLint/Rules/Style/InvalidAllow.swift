extension Rule {
    static let invalidAllow = Rule(
        id: "invalid-allow",
        summary: "An `@allow` names no rule, names an error, or gives no reason.",
        details: """
            Such an attribute silences nothing. Errors cannot be allowed, since no Swift can be generated while one \
            stands.
            """,
        bad: """
            @allow("shadowed-typ", "The server's own name.")
            model Job {
                title: String
            }
            """,
        good: """
            @allow("shadowed-type", "The server's own name.")
            model Task {
                title: String
            }
            """
    ) { _ in
        // `Allowances` finds these as it reads the attributes.
    }
}
