import SnowSemantics
import SnowSyntax

extension AttributeSyntax {
    func string(at index: Int) -> String? { index < arguments.count ? arguments[index].value.string : nil }

    /// Whether an argument is missing, or is only white space.
    func isBlank(at index: Int) -> Bool {
        index >= arguments.count || string(at: index)?.allSatisfy(\.isWhitespace) == true
    }
}
