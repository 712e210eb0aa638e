extension Rule {
    static let unusedAllow = Rule(
        id: "unused-allow",
        summary: "An `@allow` silences nothing.",
        details: """
            What it excused is gone, and it would hide the next real finding. `snow lint --fix` removes it. An \
            `@allow` for a rule that is off is left alone.
            """,
        bad: """
            @allow("shadowed-type", "The server's own name.")
            model Job {
                title: String
            }
            """,
        good: """
            model Job {
                title: String
            }
            """
    ) { _ in
        // `Allowances` finds these once every other rule has run.
    }
}
