import SnowSyntax

/// `--tag` and `--operation`.
extension Importer {
    /// The selected operations, each with the tag of its service.
    func select(_ selection: ImportedSpec.Selection, from operations: [DocumentOperation]) throws(ImportFailure)
        -> [(operation: DocumentOperation, tag: String?)]
    {
        if selection.isEverything { return operations.map { ($0, $0.tags.first) } }
        let (tags, names) = (Set(selection.tags.map { $0.lowercased() }), Set(selection.operations))
        func spellings(of operation: DocumentOperation) -> [String] {
            [operation.words, Naming.member(operation.words), operation.route]
        }

        let knownTags = Set(operations.flatMap(\.tags))
        let knownNames = Set(operations.flatMap(spellings))
        func reportUnknown(_ name: String, _ problem: String, among known: [String]) throws(ImportFailure) {
            let failure = failure(problem, name, among: known)
            guard selection.toleratesUnknown else { throw failure }
            warnings.add(.omitted, failure.diagnostic.message, at: failure.diagnostic.location)
        }
        for tag in selection.tags where !knownTags.contains(where: { $0.lowercased() == tag.lowercased() }) {
            try reportUnknown(tag, "no operation has the tag", among: knownTags.sorted())
        }
        for name in selection.operations where !knownNames.contains(name) {
            try reportUnknown(name, "no operation is named", among: operations.map { $0.id ?? $0.route })
        }
        let selected: [(operation: DocumentOperation, tag: String?)] = operations.compactMap { operation in
            if let tag = operation.tags.first(where: { tags.contains($0.lowercased()) }) { return (operation, tag) }
            return names.isDisjoint(with: spellings(of: operation)) ? nil : (operation, operation.tags.first)
        }
        routes.selected = Set(selected.map(\.operation.route))
        routes.others = Set(operations.map(\.route)).subtracting(routes.selected)
        return selected
    }

    private func failure(_ problem: String, _ unknown: String, among known: [String]) -> ImportFailure {
        let listed =
            known.prefix(20).map(quote).joined(separator: ", ")
            + (known.count > 20 ? " and \(known.count - 20) more" : "")
        let hint =
            nearestName(to: unknown, among: known).map { "did you mean \(quote($0))?" }
            ?? "the document has \(known.isEmpty ? "none" : listed)"
        let place = document.root["paths"] ?? document.root
        return ImportFailure("\(problem) \(quote(unknown))", at: place.location, notes: [Diagnostic.Note(hint)])
    }
}
