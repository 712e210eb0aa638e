/// A named declaration. Like every member, its `span` starts at its first attribute.
package struct DeclarationSyntax: Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case model
        case enumeration = "enum"
        case union
        case alias
        case external = "extern"
        case service
    }

    package let kind: Kind
    package let preamble: Preamble
    package let keyword: Span
    package let name: Name
    package internal(set) var genericParameters: [Name] = []
    /// The raw type of an enum or union, or the target of an alias.
    package internal(set) var type: TypeSyntax?
    package internal(set) var members: [MemberSyntax] = []
    /// From `{` to `}`.
    package internal(set) var body: Span?
    /// Whether a member was dropped for a syntax error, so that a name may be missing from `members`.
    package internal(set) var isIncomplete = false
    package internal(set) var span: Span
}

/// Each node is one reference: copying a struct retains each of its parts, in code that every user compiles.
package enum MemberSyntax: Sendable {
    case field(FieldSyntax)
    indirect case spread(SpreadSyntax)
    indirect case enumCase(CaseSyntax)
    indirect case variant(VariantSyntax)
    case endpoint(EndpointSyntax)
    indirect case declaration(DeclarationSyntax)

    package var span: Span {
        switch self {
        case .field(let field): field.span
        case .spread(let spread): spread.span
        case .enumCase(let enumCase): enumCase.span
        case .variant(let variant): variant.span
        case .endpoint(let endpoint): endpoint.span
        case .declaration(let declaration): declaration.span
        }
    }

    package var preamble: Preamble {
        switch self {
        case .field(let field): field.preamble
        case .spread(let spread): spread.preamble
        case .enumCase(let enumCase): enumCase.preamble
        case .variant(let variant): variant.preamble
        case .endpoint(let endpoint): endpoint.preamble
        case .declaration(let declaration): declaration.preamble
        }
    }
}

package final class FieldSyntax: Sendable {
    package let preamble: Preamble
    package let isConstant: Bool
    package let name: Name
    package let type: TypeSyntax
    package let defaultValue: Literal?
    package let span: Span

    init(preamble: Preamble, isConstant: Bool, name: Name, type: TypeSyntax, defaultValue: Literal?, span: Span) {
        self.preamble = preamble
        self.isConstant = isConstant
        self.name = name
        self.type = type
        self.defaultValue = defaultValue
        self.span = span
    }
}

/// `...Summary`
package struct SpreadSyntax: Sendable {
    package let preamble: Preamble
    package let type: TypeSyntax
    package let span: Span
}

package struct CaseSyntax: Sendable {
    package let preamble: Preamble
    package let name: Name
    package let value: Literal?
    package let span: Span
}

package struct VariantSyntax: Sendable {
    package let preamble: Preamble
    package let name: Name
    package let type: TypeSyntax?
    package let span: Span
}

/// A route and its `func`.
package final class EndpointSyntax: Sendable {
    package let preamble: Preamble
    /// `nil` only after a syntax error.
    package let route: RouteSyntax?
    package let keyword: Span
    package let name: Name
    package let parameters: [ParameterSyntax]
    package let result: TypeSyntax?
    /// Whether a placeholder or a parameter may have been lost to a syntax error.
    package let isIncomplete: Bool
    package let span: Span

    init(
        preamble: Preamble, route: RouteSyntax?, keyword: Span, name: Name, parameters: [ParameterSyntax],
        result: TypeSyntax?, isIncomplete: Bool, span: Span
    ) {
        self.preamble = preamble
        self.route = route
        self.keyword = keyword
        self.name = name
        self.parameters = parameters
        self.result = result
        self.isIncomplete = isIncomplete
        self.span = span
    }
}

package struct RouteSyntax: Sendable {
    package enum Piece: Sendable {
        /// Literal text, which includes any fixed query.
        case text(String, Span)
        indirect case placeholder(PlaceholderSyntax)
    }

    package let method: Method
    package let methodSpan: Span
    package let pieces: [Piece]
    package let pathSpan: Span
}

/// `<id>`, `<id=3>` or `<path...>`
package struct PlaceholderSyntax: Sendable {
    package let name: Name
    package let allowsSlashes: Bool
    package let defaultValue: Literal?
    package let span: Span
}

package final class ParameterSyntax: Sendable {
    package let preamble: Preamble
    /// The text is `_` for no label.
    package let label: Name?
    package let name: Name
    package let type: TypeSyntax
    package let defaultValue: Literal?
    package let span: Span

    init(preamble: Preamble, label: Name?, name: Name, type: TypeSyntax, defaultValue: Literal?, span: Span) {
        self.preamble = preamble
        self.label = label
        self.name = name
        self.type = type
        self.defaultValue = defaultValue
        self.span = span
    }
}
