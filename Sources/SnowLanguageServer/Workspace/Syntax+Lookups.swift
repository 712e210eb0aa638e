import SnowSyntax

extension Preamble {
    subscript(name: String) -> AttributeSyntax? { attributes.first { $0.name.text == name } }
}

extension AttributeSyntax {
    /// The first argument without a label, if it is a string.
    var string: String? {
        guard case .literal(let literal) = unlabelled, case .string(let text) = literal.kind else { return nil }
        return text
    }

    /// The same, if it is a bare word.
    var word: String? { if case .type(let type) = unlabelled { type.word?.text } else { nil } }

    private var unlabelled: Value? { arguments.first { $0.label == nil }?.value }
}

extension EndpointSyntax {
    var placeholderNames: [String] {
        (route?.pieces ?? []).compactMap { if case .placeholder(let piece) = $0 { piece.name.text } else { nil } }
    }
}
