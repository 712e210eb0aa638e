import SnowAnalysis
import SnowSemantics
import SnowSyntax

extension Rule {
    static let dottedKey = Rule(
        id: "dotted-key",
        summary: "A JSON key is written like a path.",
        details: """
            `@key("owner.login")` names one key with a dot in it, and does not look inside `owner`. An optional field \
            is then silently `nil`. Declare a nested model instead. The same holds for `@tag`, `@body(key:)` and a \
            `@field` under `@json`; `@unwrap` takes a path as several keys. If the server's key really has a dot, say \
            so with `@allow`.
            """,
        bad: """
            model Repository {
                @key("owner.login") ownerLogin: String?
            }
            """,
        good: """
            model Repository {
                owner: Owner?

                model Owner {
                    login: String
                }
            }
            """
    ) { context in
        func check(_ key: String?, from attribute: AttributeName, on symbol: Symbol) {
            guard let key, key.looksLikeKeyPath else { return }
            let outer = StringLiteral.quoted(String(key.prefix { $0 != "." }))
            context.report(
                "\(StringLiteral.quoted(key)) is one key, not a path; for a value inside \(outer), declare a nested model",
                at: context.location(ofAttribute: attribute, on: symbol) ?? symbol.location)
        }
        for type in context.api.types {
            for field in type.model?.fields ?? [] { check(field.wireKey, from: .key, on: field.symbol) }
            if case .union(let union) = type.kind { check(union.tag?.key, from: .tag, on: type.symbol) }
        }
        var reported: Set<Location> = []
        for operation in context.operations {
            let endpoint = operation.endpoint
            let location =
                context.location(ofAttribute: .unwrap, on: endpoint.symbol)
                ?? context.location(ofAttribute: .unwrap, on: operation.service.symbol)
            if let location, let key = endpoint.result.unwrapKeys.first(where: \.looksLikeKeyPath),
                reported.insert(location).inserted
            {
                let path = key.split(separator: ".").map { StringLiteral.quoted(String($0)) }.joined(separator: ", ")
                context.report(
                    "\(StringLiteral.quoted(key)) is one key, not a path; for a path, write '@unwrap(\(path))'",
                    at: location)
            }
            for parameter in endpoint.parameters {
                switch parameter.role {
                case .body(let body): check(body.key, from: .body, on: parameter.symbol)
                case .field(let name, _) where endpoint.fieldEncoding == .json:
                    check(name, from: .field, on: parameter.symbol)
                default: break
                }
            }
        }
    }
}
