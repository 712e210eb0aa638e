import SnowSyntax

struct Operation {
    let node: Node
    let method: Method
    let path: String
    /// The path item, whose parameters and servers it inherits.
    let item: Node?

    var id: String? { node.text("operationId").flatMap { $0.isEmpty ? nil : $0 } }

    var tags: [String] { node.texts("tags") }

    var route: String { "\(method.rawValue) \(path)" }

    /// Its id, or else words such as `get pets by id`.
    var words: String {
        let segments = path.prefix { $0 != "?" }.split(separator: "/").suffix(8).map {
            $0.hasPrefix("{") ? "by \($0)" : String($0)
        }
        return id ?? ([method.rawValue.lowercased()] + segments).joined(separator: " ")
    }
}

extension Importer {
    /// Every operation that a client can call, in the document's order.
    func operations() -> [Operation] {
        var operations: [Operation] = []
        let sections = ["paths", "x-ms-paths"].compactMap { document.root[$0].flatMap(follow) }
        for entry in sections.flatMap(\.members) where !entry.key.hasPrefix("x-") {
            guard let item = follow(entry) else { continue }
            let own = item === entry ? [] : entry.members
            for member in own + item.members.filter({ item === entry || entry[$0.key] == nil })
                + item.members("additionalOperations")
            {
                guard let method = Method(rawValue: member.key.uppercased()), method != .webSocket else {
                    if member.parent !== item, member.parent !== entry {
                        warnings.add(.omitted, "a spec has no method \(quote(member.key))", at: member)
                    }
                    continue
                }
                // An operation whose body is lost still has a route.
                let node = follow(member) ?? member
                operations.append(
                    Operation(node: node, method: statedMethod(of: node) ?? method, path: entry.key, item: item))
            }
        }
        for node in document.root.elements(Extension.operations) {
            let path = node.text(Extension.path) ?? "/"
            operations.append(Operation(node: node, method: statedMethod(of: node) ?? .get, path: path, item: nil))
        }
        if let webhooks = document.root["webhooks"], !webhooks.members.isEmpty {
            warnings.add(.omitted, "webhooks are calls that the server makes, so they have no functions", at: webhooks)
        }
        return operations
    }

    private func statedMethod(of operation: Node) -> Method? { operation.text(Extension.method).flatMap(Method.init) }

    /// Goes over all operations, selected or not, so that a model is the same in every part of an API.
    func markUsage(in operations: [Operation]) {
        guard !document.isExported else { return }
        func mark(_ nodes: [Node], as usage: Usage) {
            for node in nodes {
                reader.usage.mark(node, as: usage, in: document) { [reader] in reader.subtypes(of: $0) }
            }
        }
        for operation in operations {
            let parameters = operation.node.elements("parameters") + (operation.item?.elements("parameters") ?? [])
            let body = operation.node["requestBody"].map { [$0] } ?? []
            mark(parameters + body, as: operation.method == .patch ? [.sent, .patched] : .sent)
            mark(operation.node["responses"].flatMap { try? document.end(of: $0) }?.members ?? [], as: .received)
        }
    }

    /// The selected operations, each with the tag of its service.
    func select(_ selection: ImportedSpec.Selection, from operations: [Operation]) throws(ImportFailure)
        -> [(operation: Operation, tag: String?)]
    {
        if selection.isEverything { return operations.map { ($0, $0.tags.first) } }
        let (tags, names) = (Set(selection.tags.map { $0.lowercased() }), Set(selection.operations))
        func spellings(of operation: Operation) -> [String] {
            [operation.words, Naming.member(operation.words), operation.route]
        }

        let knownTags = Set(operations.flatMap(\.tags))
        if let unknown = selection.tags.first(where: { tag in
            !knownTags.contains { $0.lowercased() == tag.lowercased() }
        }) {
            throw failure("no operation has the tag", unknown, among: knownTags.sorted())
        }
        let knownNames = Set(operations.flatMap(spellings))
        if let unknown = selection.operations.first(where: { !knownNames.contains($0) }) {
            throw failure("no operation is named", unknown, among: operations.map { $0.id ?? $0.route })
        }
        return operations.compactMap { operation in
            if let tag = operation.tags.first(where: { tags.contains($0.lowercased()) }) { return (operation, tag) }
            return names.isDisjoint(with: spellings(of: operation)) ? nil : (operation, operation.tags.first)
        }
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
