import SnowSyntax

extension Checker {
    /// Holds each attribute to the table. What an argument means is checked where it is used.
    func checkAttributes(_ preamble: Preamble, on place: AttributeDefinition.Place, of endpoint: EndpointSyntax? = nil)
        -> Attributes
    {
        var attributes = Attributes()
        guard !preamble.attributes.isEmpty else { return attributes }
        var firstSpans: [AttributeName: Span] = [:]
        for written in preamble.attributes {
            guard let (syntax, definition) = findDefinition(of: written, on: place, endpoint: endpoint) else {
                attributes.hasUnknown = true
                continue
            }
            if !definition.isRepeatable, let first = firstSpans[definition.name] {
                report(
                    .repeatedAttribute(definition.name), at: syntax.span, notes: [note("first written here", at: first)]
                )
                continue
            }
            firstSpans[definition.name] = syntax.span
            if !syntax.isBroken, let attribute = match(syntax, to: definition) {
                attributes.all.append(attribute)
            } else {
                attributes.refused.append(definition.name)
            }
        }
        return attributes
    }

    private func findDefinition(
        of syntax: AttributeSyntax, on place: AttributeDefinition.Place, endpoint: EndpointSyntax?
    )
        -> (AttributeSyntax, AttributeDefinition)?
    {
        let name = syntax.name.text
        let senses = AttributeDefinition.named(name)
        if let definition = senses.first(where: { $0.places.contains(place) }) { return (syntax, definition) }
        let nameSpan = Span(syntax.span.start, syntax.name.span.end)
        if !senses.isEmpty {
            let hint =
                senses[0].name == .key && place == .enumCase
                ? [Diagnostic.Note("a case states its value: name = \"wire\"")] : []
            report(.misplacedAttribute(name, on: place, allowed: senses.flatMap(\.places)), at: nameSpan, notes: hint)
            return nil
        }
        if let (message, fix) = OlderSpelling.rewrite(syntax, of: endpoint, in: file) {
            report(message, at: nameSpan, fix: fix)
            return nil
        }
        let candidates = AttributeDefinition.all(on: place)
        if let newName = OlderSpelling.newName(for: name),
            let definition = candidates.first(where: { $0.name == newName })
        {
            let fix = Fix.replace(nameSpan, with: "@" + newName.rawValue)
            report(.renamedAttribute(name, to: newName), at: nameSpan, fix: fix)
            return (AttributeSyntax(renaming: syntax, to: newName.rawValue), definition)
        }
        if ForeignAttributes.isSwifts(name) {
            report(.swiftAttribute(name), at: nameSpan)
            return nil
        }
        let nearest =
            ForeignAttributes.counterpart(of: name)?.rawValue ?? suggest(name, among: candidates.map(\.name.rawValue))
            ?? suggest(name, among: AttributeName.allCases.map(\.rawValue))
        report(.unknownAttribute(name), at: nameSpan, suggesting: nearest.map { "@" + $0 })
        return nil
    }

    func match(_ syntax: AttributeSyntax, to definition: AttributeDefinition) -> Attribute? {
        // A literal that could not be read has been reported.
        guard !syntax.arguments.contains(where: { if case .missing = $0.value.literal { true } else { false } }) else {
            return nil
        }
        var unlabelled: [AttributeSyntax.Value] = []
        var labels: Set<String> = []
        for argument in syntax.arguments {
            guard let label = argument.label else {
                unlabelled.append(argument.value)
                continue
            }
            guard let kind = definition.options.first(where: { $0.key == label.text })?.value else {
                let nearest = suggest(label.text, among: definition.options.map(\.key))
                report(.unknownLabel(label.text, definition), at: label.span, suggesting: nearest)
                return nil
            }
            guard labels.insert(label.text).inserted else {
                report(.repeatedLabel(label.text), at: label.span)
                return nil
            }
            guard kind.accepts(argument.value) else {
                reportMismatch(argument.value, expected: [kind], definition)
                return nil
            }
        }
        return matchForm(unlabelled, of: syntax, to: definition)
            ? Attribute(name: definition.name, syntax: syntax, arguments: unlabelled) : nil
    }

    private func matchForm(
        _ values: [AttributeSyntax.Value], of syntax: AttributeSyntax, to definition: AttributeDefinition
    )
        -> Bool
    {
        var forms = definition.forms.filter {
            $0.count == values.count || definition.isVariadic && $0.count < values.count && !$0[0].isWord
        }
        guard !forms.isEmpty else {
            let most = definition.forms.map(\.count).max() ?? 0
            report(.wrongArguments(definition), at: values.count > most ? values[most].span : syntax.span)
            return false
        }
        for (index, value) in values.enumerated() {
            let expected = forms.map { $0[min(index, $0.count - 1)] }
            forms = forms.filter { $0[min(index, $0.count - 1)].accepts(value) }
            if forms.isEmpty {
                reportMismatch(value, expected: expected, definition)
                return false
            }
        }
        return true
    }

    private func reportMismatch(
        _ value: AttributeSyntax.Value, expected: [AttributeDefinition.ArgumentKind], _ definition: AttributeDefinition
    ) {
        let words = expected.flatMap { if case .word(let words) = $0 { words } else { [String]() } }
        var written = value.word ?? value.string
        if case .enumCase(let name) = value.literal { written = name.text }
        var nearest = written.flatMap { suggest($0, among: words) }
        if nearest == nil, let word = value.word,
            expected.contains(where: { if case .string = $0 { true } else { false } })
        {
            nearest = StringLiteral.quoted(word)
        }
        report(.wrongArgument(expected: expected, definition), at: value.span, suggesting: nearest)
    }
}

extension AttributeDefinition.ArgumentKind {
    fileprivate var isWord: Bool { if case .word = self { true } else { false } }

    fileprivate func accepts(_ value: AttributeSyntax.Value) -> Bool {
        switch self {
        case .string: return value.string != nil
        case .integer: return value.number?.isInteger == true
        case .number: return value.number != nil
        case .rawValue: return Self.string.accepts(value) || Self.integer.accepts(value)
        case .type: return value.type != nil
        case .literal: return value.asLiteral != nil
        case .word(let words): return value.word.map(words.contains) ?? false
        case .path: return value.path != nil
        case .pathOrHeader: return value.path != nil || value.headerName != nil
        case .statuses:
            guard case .range(let low, let high) = value else { return Self.integer.accepts(value) }
            return Self.integer.accepts(.literal(low)) && Self.integer.accepts(.literal(high))
        }
    }
}
