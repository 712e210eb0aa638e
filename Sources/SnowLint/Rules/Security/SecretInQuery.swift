import SnowSemantics
import SnowSyntax

extension Rule {
    static let secretInQuery = Rule(
        id: "secret-in-query",
        summary: "A password or secret is sent in the query.",
        details: """
            Servers, proxies and crash reporters record URLs. A body or a header stays out of those logs.
            """,
        bad: """
            service Accounts {
                POST /login
                func logIn(@query user: String, @query password: String)
            }
            """,
        good: """
            service Accounts {
                POST /login
                func logIn(@field user: String, @field password: String)
            }
            """
    ) { context in
        for operation in context.operations {
            for (name, parameter) in operation.endpoint.queryParameters
            where parameter.type.resolved.withoutOptional == .scalar(.string) {
                guard ["password", "passwd", "passphrase", "secret"].contains(lowercasedWords(in: name).last) else {
                    continue
                }
                context.report(
                    "'\(parameter.symbol.name)' is sent in the URL, which servers and proxies log",
                    at: parameter.symbol.location)
            }
        }
    }
}
