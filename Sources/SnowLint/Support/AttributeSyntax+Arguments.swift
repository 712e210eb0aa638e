import SnowSyntax

extension AttributeSyntax {
    func string(at index: Int) -> String? {
        guard index < arguments.count, case .literal(let literal) = arguments[index].value else { return nil }
        return if case .string(let text) = literal.kind { text } else { nil }
    }

    /// Whether an argument is missing, or is only white space.
    func isBlank(at index: Int) -> Bool {
        index >= arguments.count || string(at: index)?.allSatisfy(\.isWhitespace) == true
    }
}
