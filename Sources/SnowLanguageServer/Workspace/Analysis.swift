import SnowAnalysis
import SnowDriver
import SnowLint
import SnowSemantics
import SnowSwiftBackend
import SnowSyntax

/// The specs of one target at one moment, checked together with what they import.
final class Analysis {
    let sources: [Source]
    let configurationSource: Source?
    let configuration: Configuration
    let graph: ModuleGraph
    /// The specs of the graph's other modules, and their `snow.json` files.
    let importedSources: [Source]
    private(set) lazy var checked = CheckedSpecs(graph, recordsReferences: true)

    init(_ sources: [Source], configuration source: Source?, graph: ModuleGraph, importedSources: [Source]) {
        self.sources = sources
        configurationSource = source
        configuration = source?.configuration ?? Configuration()
        self.graph = graph
        self.importedSources = importedSources
    }

    /// Whether checking `other` would give the same result.
    func hasSameInput(as other: Analysis) -> Bool {
        configurationSource === other.configurationSource && sources.elementsEqual(other.sources, by: ===)
            && importedSources.elementsEqual(other.importedSources, by: ===) && graph.imports == other.graph.imports
            && graph.diagnostics.map(\.message) == other.graph.diagnostics.map(\.message)
    }

    /// The specs as they would be with new trees for some files, of this target or of one that it imports.
    func checked(after edited: [SourceFile: SyntaxTree]) -> CheckedSpecs {
        CheckedSpecs(ModuleGraph(graph.members[0].module.replacing(edited)), recordsReferences: true)
    }

    private lazy var allSources: [Source] = sources + (configurationSource.map { [$0] } ?? [])

    private lazy var sourcesByFile: [SourceFile: Source] = (allSources + importedSources).indexed(by: \.file)

    func source(of file: SourceFile) -> Source? { sourcesByFile[file] }

    // MARK: Diagnostics

    /// What `snow lint` reports, and the mistakes in `snow.json`.
    private(set) lazy var diagnostics: [Diagnostic] = {
        let unreadable = allSources.compactMap { source in
            source.readFailure.map {
                Diagnostic(ErrorMessage(.unreadableFile, $0), at: Location(source.file, Span(at: 0)))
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
        for source in specs(of: graph.members.indices) {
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

    /// The declaration's own name and every use, as far as they are in this target, in source order.
    func occurrences(of entity: Entity) -> [Location] {
        let own = Set(sources.map(\.file))
        return entitiesByName.filter { $0.value === entity && own.contains($0.key.file) }.keys
            .sorted { ($0.file.path, $0.span.start) < ($1.file.path, $1.span.start) }
    }

    /// The specs of some of the graph's members, by their positions.
    func specs(of members: some Sequence<Int>) -> [Source] {
        members.flatMap { graph.members[$0].module.trees }.compactMap { source(of: $0.file) }
    }

    private lazy var topLevelTypes: [[Entity]] = graph.members.indices.map {
        specs(of: [$0]).flatMap(\.topLevel).filter(\.isType)
    }

    /// The top-level types of each module that `file` imports.
    func importedTypes(of file: SourceFile) -> [(module: String, types: [Entity])] {
        (graph.imports[file] ?? [:]).sorted(by: <).map { ($0, topLevelTypes[$1]) }
    }

    /// The declared types that a bare name can reach inside `scope`, or else at the top level of `file`, innermost
    /// first. The first of a name wins.
    func types(visibleIn scope: Entity?, or file: SourceFile) -> [Entity] {
        if let scope { return scope.children.filter(\.isType) + types(visibleIn: scope.parent, or: scope.file) }
        let own = graph.members.firstIndex { $0.module.trees.contains { $0.file === file } } ?? 0
        return topLevelTypes[own] + importedTypes(of: file).flatMap(\.types)
    }

    /// The types nested in the type or module that `path` names, such as `Issue` or `Models`. Unlike the checker's
    /// references, it works on half-typed text.
    func members(of path: [String], in scope: Entity?, or file: SourceFile) -> [Entity] {
        func nested(in name: String, among types: [Entity]) -> [Entity] {
            types.first { $0.name.text == name }?.children.filter { $0.declaration != nil } ?? []
        }
        guard let first = path.first else { return types(visibleIn: scope, or: file) }
        let module = importedTypes(of: scope?.file ?? file).first { $0.module == first }
        let start = nested(in: first, among: types(visibleIn: scope, or: file)) + (module?.types ?? [])
        return path.dropFirst().reduce(start) { nested(in: $1, among: $0) }
    }

    /// What `Issue.State` names inside `scope`.
    func type(named path: [String], in scope: Entity?, or file: SourceFile) -> Entity? {
        members(of: path.dropLast(), in: scope, or: file).first { $0.name.text == path.last }
    }

    /// The module whose name is under a cursor, in an `import` or before a dot.
    func module(at offset: Int, in source: Source) -> (name: String, specs: [Source], span: Span)? {
        guard let index = source.identifierIndex(at: offset) else { return nil }
        let token = source.tree.tokens[index]
        let name = source.name(of: token)
        guard let member = graph.imports[source.file]?[name],
            source.tree.imports.contains(where: { $0.module.span == token.span })
                || source.tree.tokens[index + 1].kind == .dot
        else { return nil }
        return (name, specs(of: [member]), token.span)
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
