import SnowJSON
import SnowSyntax

/// Remembers the diagnostics that the client shows, and tells it what changed.
struct DiagnosticPublisher {
    /// By URI, as JSON text.
    private var shown: [String: String] = [:]
    private var published: [Analysis] = []

    /// The parameters of each `publishDiagnostics` that is due. Only targets with an open document have any.
    mutating func updates(for analyses: [Analysis], client: ClientCapabilities) -> [JSONValue] {
        let open = analyses.filter { $0.sources.contains { $0.version != nil } }
        guard !open.elementsEqual(published, by: ===) else { return [] }
        let known = Set(published.flatMap(\.sources).map(ObjectIdentifier.init))
        var current: [String: String] = [:]
        var updates: [JSONValue] = []
        for analysis in open {
            let byFile = Dictionary(grouping: analysis.diagnostics, by: \.location.file)
            for source in analysis.sources + (analysis.configurationSource.map { [$0] } ?? []) {
                let diagnostics = byFile[source.file, default: []].prefix(Limits.diagnostics)
                let uri = source.id.uri
                guard source.version != nil || !diagnostics.isEmpty, current[uri] == nil else { continue }
                let list = JSONValue.array(diagnostics.map { analysis.json(of: $0, in: source, client: client) })
                current[uri] = list.text()
                // Every edit gets an answer, so that a client can tell "no change" from "not checked yet".
                let isEdited = source.version != nil && !known.contains(ObjectIdentifier(source))
                guard isEdited || current[uri] != shown[uri] else { continue }
                updates.append(
                    .object(["uri": .string(uri), "version": source.version.map(JSONValue.int), "diagnostics": list]))
            }
        }
        // These go first: one may be another spelling of a URI among the updates.
        let cleared = shown.keys.filter { current[$0] == nil }.sorted().map {
            JSONValue.object(["uri": .string($0), "diagnostics": .array([])])
        }
        (shown, published) = (current, open)
        return cleared + updates
    }
}

extension Analysis {
    func json(of diagnostic: Diagnostic, in source: Source, client: ClientCapabilities) -> JSONValue {
        var message = diagnostic.message
        var related: [JSONValue] = []
        for note in diagnostic.notes {
            guard let location = note.location else {
                message += "\n" + note.message
                continue
            }
            guard client.showsRelatedInformation, let other = self.source(of: location.file) else {
                message += "\n\(location.file.path):\(location.position.line): \(note.message)"
                continue
            }
            related.append(.object(["location": other.location(location.span), "message": .string(note.message)]))
        }
        let severity =
            switch diagnostic.severity {
            case .error: 1
            case .warning: 2
            case .note: 3
            }
        return .object([
            "range": source.range(diagnostic.location.span), "severity": .int(severity), "code": .string(diagnostic.id),
            "source": .string("snow"), "message": .string(message),
            "relatedInformation": related.isEmpty ? nil : .array(related),
        ])
    }
}
