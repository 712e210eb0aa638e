import SnowSyntax

/// A type declaration while it is being checked.
final class DeclaredType {
    let id: TypeID
    let syntax: DeclarationSyntax
    let symbol: Symbol
    let attributes: Attributes
    let keyStyle: KeyStyle?
    unowned let parent: DeclaredType?
    let module: String?
    let qualifiedName: String
    var nested: [String: DeclaredType] = [:]
    var genericParameters: [Symbol] = []
    var genericIndices: [String: Int] = [:]
    /// The cases or variants that a default may name, even those that have errors of their own.
    var caseLocations: [String: Location] = [:]
    /// `nil` until it is checked, and after that for an alias that has an error.
    var kind: TypeDeclaration.Kind?
    var example: Value?
    /// Whether it is a union without a tag whose variants are all single values, as a path or a header takes.
    var holdsSingleValues = false
    /// Only for a model whose `kind` is set.
    lazy var fieldsByKey: [String: Field] = Dictionary(
        model?.fields.filter { !$0.isRest }.map { ($0.wireKey, $0) } ?? []
    ) { first, _ in first
    }
    /// The values of an enum's cases, by name.
    var caseValues: [String: RawValue] = [:]
    /// Only for an enum whose `kind` is set.
    lazy var rawValues = Set<RawValue>(caseValues.values)

    init(
        id: TypeID, syntax: DeclarationSyntax, symbol: Symbol, attributes: Attributes, keyStyle: KeyStyle?,
        parent: DeclaredType?, module: String?
    ) {
        self.id = id
        self.syntax = syntax
        self.symbol = symbol
        self.attributes = attributes
        self.keyStyle = keyStyle
        self.parent = parent
        self.module = module
        qualifiedName = (parent?.qualifiedName ?? module).map { "\($0).\(symbol.name)" } ?? symbol.name
    }

    var file: SourceFile { symbol.location.file }

    var model: Model? { if case .model(let model) = kind { model } else { nil } }

    var union: Union? { if case .union(let union) = kind { union } else { nil } }

    var declaration: TypeDeclaration {
        TypeDeclaration(
            id: id, symbol: symbol, module: module, qualifiedName: qualifiedName, parent: parent?.id,
            nested: nested.isEmpty ? [] : nested.values.map(\.id).sorted { $0.index < $1.index },
            kind: kind ?? .external, example: example)
    }
}

struct DeclaredService {
    let syntax: DeclarationSyntax
    let symbol: Symbol
    let attributes: Attributes
    let keyStyle: KeyStyle?
    let className: String
    let mockName: String?
}
