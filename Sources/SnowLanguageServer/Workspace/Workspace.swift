import SnowDriver
import SnowJSON
import SnowSemantics
import SnowSyntax

/// The open documents, and the targets that they belong to.
///
/// Not every client reports changes on disk, so each `refresh` looks for itself. Only what differs is parsed again.
final class Workspace {
    private struct OpenDocument {
        var buffer: TextBuffer
        var source: Source
    }

    /// A target with more names below it than this is searched again only when a file is opened, saved or reported.
    private static let cheapSearch = 2_000

    /// As of the last `refresh`.
    private(set) var analyses: [Analysis] = []
    private var documents: [DocumentID: OpenDocument] = [:]
    private var savedFiles: [DocumentID: (contents: [UInt8], source: Source)] = [:]
    private var costlyListings: [TargetFolder: TargetFolder.Listing] = [:]

    // MARK: What the client reports

    func open(_ id: DocumentID, text: String, version: Int) {
        store(TextBuffer(text), as: id, version: version)
        forgetListings()
    }

    func change(_ id: DocumentID, by changes: [JSONValue], version: Int) throws(ResponseError) {
        guard var buffer = documents[id]?.buffer else { throw ResponseError(.invalidParams, "'\(id.uri)' is not open") }
        for change in changes { try buffer.apply(change) }
        store(buffer, as: id, version: version)
    }

    func close(_ id: DocumentID) {
        documents[id] = nil
        forgetListings()
    }

    func forgetListings() { costlyListings = [:] }

    private func store(_ buffer: TextBuffer, as id: DocumentID, version: Int) {
        documents[id] = OpenDocument(buffer: buffer, source: Source(id: id, contents: buffer.bytes, version: version))
    }

    // MARK: Targets

    /// Brings the targets of the open documents up to date, and that of `other`, which need not be open.
    func refresh(including other: DocumentID? = nil) {
        var wanted = documents.keys.sorted { $0.name < $1.name }
        if let other, documents[other] == nil, other.path.flatMap(FileSystem.kind) == .file { wanted.append(other) }
        wanted.removeAll { $0.path.map(Path.name) == Configuration.fileName }

        var current: [Analysis] = []
        var covered: Set<DocumentID> = []
        var inUse: Set<DocumentID> = []
        for id in wanted where !covered.contains(id) {
            let (sources, configuration, isLoose) = target(of: id)
            inUse.formUnion(sources.map(\.id) + (configuration.map { [$0.id] } ?? []))
            let members = isLoose && Self.areUnrelated(sources) ? sources.filter { $0.id == id } : sources
            covered.formUnion(members.map(\.id))
            let unchanged = analyses.first {
                $0.configurationSource === configuration && $0.sources.elementsEqual(members, by: ===)
            }
            current.append(unchanged ?? Analysis(members, configuration: configuration))
        }
        analyses = current
        savedFiles = savedFiles.filter { inUse.contains($0.key) }
    }

    /// A document and its target, as of the last `refresh`.
    func find(_ id: DocumentID) -> (source: Source, analysis: Analysis)? {
        for analysis in analyses {
            if let source = analysis.sources.first(where: { $0.id == id }) { return (source, analysis) }
        }
        return nil
    }

    private func target(of id: DocumentID) -> (sources: [Source], configuration: Source?, isLoose: Bool) {
        guard let path = Self.specPath(of: id) else { return ([source(id)], nil, false) }
        let parent = Path.parent(of: path)
        let folder = TargetFolder(around: parent)
        let listing = costlyListings[folder] ?? folder.list()
        if listing.entryCount > Self.cheapSearch { costlyListings[folder] = listing }

        // An open document need not have been saved yet. Where links give a file two names, the open one counts.
        let open = documents.keys.compactMap(Self.specPath).sorted().filter {
            Path.parent(of: $0) == parent || TargetFolder(around: Path.parent(of: $0)) == folder
        }
        var seen: Set<String> = []
        let paths = ([path] + open + listing.specs.filter { FileSystem.kind(of: $0) == .file }).filter {
            seen.insert((try? FileSystem.realPath($0)) ?? $0).inserted
        }
        let configuration = listing.configuration ?? SpecSearch.nearestConfiguration(from: folder.path)
        return (
            paths.sorted().map { source(DocumentID(path: $0)) }, configuration.map { source(DocumentID(path: $0)) },
            folder.isLoose
        )
    }

    /// The path of a document that a build would take for a spec.
    private static func specPath(of id: DocumentID) -> String? {
        id.path.flatMap { $0.hasSuffix(SpecSet.fileExtension) && !Path.name(of: $0).hasPrefix(".") ? $0 : nil }
    }

    /// Whether each spec is an API of its own: it has a service, and borrows no type from the others.
    private static func areUnrelated(_ sources: [Source]) -> Bool {
        let specs = sources.filter { !$0.tree.declarations.isEmpty }
        guard specs.count > 1, specs.allSatisfy({ $0.tree.declarations.contains { $0.kind == .service } }) else {
            return false
        }
        let types = Set(specs.flatMap(\.topLevel).filter(\.isType).map(\.name.text)).subtracting(BuiltInType.names)
        return specs.allSatisfy { $0.undeclaredWords.isDisjoint(with: types) }
    }

    /// The editor's text if the document is open, and otherwise what is on disk now.
    private func source(_ id: DocumentID) -> Source {
        if let document = documents[id] { return document.source }
        var contents: [UInt8] = []
        var failure: String?
        do {
            contents = try FileSystem.read(id.name, limit: Limits.savedFileSize)
        } catch {
            failure = error.message
        }
        if let saved = savedFiles[id], saved.contents == contents, saved.source.readFailure == failure {
            return saved.source
        }
        let source = Source(id: id, contents: contents, readFailure: failure)
        savedFiles[id] = (contents, source)
        return source
    }
}
