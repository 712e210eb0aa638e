import SnowSyntax

/// The attributes at one place, each of which matches its definition.
struct Attributes {
    var all: [Attribute] = []
    /// The names of those that were refused. Checks that depend on one of them stay quiet.
    var refused: [AttributeName] = []
    /// Whether one was not recognised, and so may have been meant as any.
    var hasUnknown = false

    subscript(name: AttributeName) -> Attribute? {
        var index = 0
        while index < all.count, all[index].name != name { index += 1 }
        return index < all.count ? all[index] : nil
    }

    /// Whether the author wrote `name`, or may have meant to.
    func mayInclude(_ name: AttributeName) -> Bool { hasUnknown || self[name] != nil || refused.contains(name) }

    var keyStyle: KeyStyle? { self[.keys]?.arguments.first?.word.flatMap(KeyStyle.init) }

    var deprecation: String? { self[.deprecated].map { $0.string ?? "" } }
}

struct Attribute {
    let name: AttributeName
    let syntax: AttributeSyntax
    /// The unlabelled ones.
    let arguments: [AttributeSyntax.Value]

    var span: Span { syntax.span }
    /// The first argument, if it is a string.
    var string: String? { arguments.first?.string }

    func option(_ label: String) -> AttributeSyntax.Value? { syntax.arguments.first { $0.label?.text == label }?.value }
}

extension AttributeSyntax.Value {
    var literal: Literal.Kind? { if case .literal(let literal) = self { literal.kind } else { nil } }

    /// A bare word is parsed as a type, but where a value is expected it lacks its dot or its quotes.
    var asLiteral: Literal? {
        if case .literal(let literal) = self { return literal }
        return type?.word.map { Literal(kind: .word($0), span: $0.span) }
    }

    package var string: String? { if case .string(let text) = literal { text } else { nil } }

    var number: NumberLiteral? { if case .number(let number) = literal { number } else { nil } }

    var type: TypeSyntax? { if case .type(let type) = self { type } else { nil } }

    package var word: String? { type?.word?.text }

    /// The names of `meta.nextCursor`.
    package var path: [Name]? {
        if case .named(let path, let arguments) = type?.kind, arguments.isEmpty { path } else { nil }
    }

    /// The string in `header("X-Next")`.
    var headerName: Self? {
        if case .call(let name, let argument, _) = self, name.text == "header" { .literal(argument) } else { nil }
    }
}
