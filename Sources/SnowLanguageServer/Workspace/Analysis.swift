import SnowAnalysis
import SnowDriver
import SnowLint
import SnowSemantics
import SnowSwiftBackend
import SnowSyntax

/// The specs of one namespace at one moment, checked together.
final class Analysis {
    let sources: [Source]
    let configurationSource: Source?
    let configuration: Configuration
    let checked: CheckedSpecs

    init(_ sources: [Source], configuration source: Source? = nil) {
        self.sources = sources
        configurationSource = source
        configuration = source.flatMap { $0.readFailure == nil ? Configuration(parsing: $0.file) : nil } ?? .init()
        checked = CheckedSpecs(sources.map(\.tree), recordsReferences: true)
    }

    private lazy var allSources: [Source] = sources + (configurationSource.map { [$0] } ?? [])

    private lazy var sourcesByFile = Dictionary(uniqueKeysWithValues: allSources.map { ($0.file, $0) })

    func source(of file: SourceFile) -> Source? { sourcesByFile[file] }

    // MARK: Diagnostics

    /// What `snow lint` reports, and the mistakes in `snow.json`.
    private(set) lazy var diagnostics: [Diagnostic] = {
        let unreadable = allSources.compactMap { source in
            source.readFailure.map {
                Diagnostic(id: "unreadable-file", severity: .error, message: $0, at: Location(source.file, Span(at: 0)))
            }
        }
        let unknownRules = configuration.lint.compactMap { Linter.unknownRule($0.id, at: $0.location) }
        return unreadable + configuration.diagnostics + unknownRules + findings(in: checked)
    }()

    /// The errors and lint findings of these specs, or of an edited copy.
    func findings(in checked: CheckedSpecs) -> [Diagnostic] {
        let severities = Dictionary(configuration.lint.map { ($0.id, $0.severity) }) { first, _ in first }
        return Linter(severities: severities, access: configuration.swift.access).diagnostics(in: checked)
    }

    // MARK: Names

    /// The entity that each name declares or stands for, by the name's place.
    private(set) lazy var entitiesByName: [Location: Entity] = {
        var entities: [Location: Entity] = [:]
        for source in sources {
            for entity in source.entities { entities[entity.location] = entity }
        }
        for reference in checked.references { entities[reference.location] = entities[reference.definition] }
        return entities
    }()

    /// The name under a cursor, and what it means.
    func entity(at offset: Int, in source: Source) -> (entity: Entity, span: Span)? {
        guard let index = source.identifierIndex(at: offset) else { return nil }
        let span = source.tree.tokens[index].span
        return entitiesByName[Location(source.file, span)].map { ($0, span) }
    }

    /// The declaration's own name and every use, in source order.
    func occurrences(of entity: Entity) -> [Location] {
        entitiesByName.filter { $0.value === entity }.keys
            .sorted { ($0.file.path, $0.span.start) < ($1.file.path, $1.span.start) }
    }

    private(set) lazy var topLevelTypes: [Entity] = sources.flatMap(\.topLevel).filter(\.isType)

    /// The declared types that a bare name can reach inside `scope`, innermost first. The first of a name wins.
    func types(visibleIn scope: Entity?) -> [Entity] {
        guard let scope else { return topLevelTypes }
        return scope.children.filter(\.isType) + types(visibleIn: scope.parent)
    }

    /// What `Issue.State` names inside `scope`. Unlike the checker's references, it works on text that is not yet a type.
    func type(named path: [String], in scope: Entity?) -> Entity? {
        let root = types(visibleIn: scope).first { $0.name.text == path.first }
        return path.dropFirst().reduce(root) { owner, name in
            owner?.children.first { $0.declaration != nil && $0.name.text == name }
        }
    }

    // MARK: Endpoints

    private(set) lazy var backend = SwiftBackend(checked.draft, options: configuration.swift)

    /// The endpoints that have no errors, by the place of their names.
    private(set) lazy var operations: [Location: Operation] = Dictionary(
        uniqueKeysWithValues: checked.draft.operations.map { ($0.endpoint.symbol.location, $0) })

    /// The format of each field and parameter that has one, by the place of its name.
    private(set) lazy var formats: [Location: ValueFormat] = {
        let fields: [any NamedValue] = checked.draft.types.flatMap { $0.model?.fields ?? [] }
        let parameters: [any NamedValue] = operations.values.flatMap(\.endpoint.parameters)
        let pairs = (fields + parameters).compactMap { value in value.coding.format.map { (value.symbol.location, $0) }
        }
        return Dictionary(pairs) { first, _ in first }
    }()
}
