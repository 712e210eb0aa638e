import SnowSemantics
import SnowSyntax

extension Rule {
    static let inexactMoney = Rule(
        id: "inexact-money",
        isOnByDefault: false,
        summary: "An amount of money is a `Double` or a `Float`.",
        details: """
            Binary floating point cannot hold 0.10, so sums drift. `Decimal` reads the same JSON exactly. The rule \
            goes by the field's last word, such as `price`, `balance` or `fee`.
            """,
        bad: """
            model Product {
                unitPrice: Double
            }
            """,
        good: """
            model Product {
                unitPrice: Decimal
            }
            """
    ) { context in
        let words: Set<String?> = ["price", "cost", "balance", "fee", "tax", "salary", "subtotal", "refund", "amount"]
        for field in context.api.types.flatMap({ $0.model?.fields ?? [] }) {
            guard case .scalar(let scalar) = field.type.resolved.withoutOptional, scalar == .double || scalar == .float,
                words.contains(lowercasedWords(in: field.symbol.name).last)
            else { continue }
            context.report(
                "'\(field.symbol.name)' looks like money, which '\(scalar.rawValue)' rounds; use 'Decimal'",
                at: field.symbol.location)
        }
    }
}
