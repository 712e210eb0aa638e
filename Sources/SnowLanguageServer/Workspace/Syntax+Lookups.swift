import SnowSemantics
import SnowSyntax

extension Preamble {
    subscript(name: String) -> AttributeSyntax? { attributes.first { $0.name.text == name } }
}

extension AttributeSyntax {
    /// The first argument without a label, if it is a string.
    var string: String? { unlabelled?.string }

    /// The same, if it is a bare word.
    var word: String? { unlabelled?.word }

    private var unlabelled: Value? { arguments.first { $0.label == nil }?.value }
}

extension EndpointSyntax {
    var placeholderNames: [String] {
        (route?.pieces ?? []).compactMap { if case .placeholder(let piece) = $0 { piece.name.text } else { nil } }
    }
}
