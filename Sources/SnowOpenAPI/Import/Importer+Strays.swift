import SnowJSON
import SnowSyntax

/// A slip of indentation or spelling leaves a key where nothing reads it, and would lose a part without a word.
extension Importer {
    private static let itemKeys = ["$ref", "summary", "description", "servers", "parameters", "additionalOperations"]
    private static let operationKeys = [
        "tags", "summary", "description", "externalDocs", "operationId", "parameters", "requestBody", "responses",
        "callbacks", "deprecated", "security", "servers", "consumes", "produces", "schemes", "$ref",
    ]

    func reportStrayKeys(around operations: [Operation]) {
        guard !document.isExported else { return }
        for entry in document.root.members("paths") where !entry.key.hasPrefix("x-") {
            if isMethod(entry.key) {
                reportMisplacedOperation(entry)
                continue
            }
            for member in entry.members where !isMethod(member.key) { report(member, unlessAmong: Self.itemKeys) }
        }
        for operation in operations {
            for member in operation.node.members {
                if isMethod(member.key) {
                    reportMisplacedOperation(member)
                } else {
                    report(member, unlessAmong: Self.operationKeys)
                }
            }
            let messages = operation.node.members("responses") + [operation.node["requestBody"]].compactMap { $0 }
            for media in messages.flatMap({ $0.members("content") }) where media["schema"] == nil {
                guard let stray = media["$ref"] ?? media["type"] ?? media["properties"] else { continue }
                warnings.add(.mistake, "this is ignored, since it belongs under 'schema'", at: stray)
            }
        }
        reportEmptyReferences()
    }

    private func isMethod(_ key: String) -> Bool { Method(rawValue: key.uppercased()) != nil }

    private func reportMisplacedOperation(_ node: Node) {
        warnings.add(.mistake, "\(quote(node.key)) is not directly under a path, so it is no operation", at: node)
    }

    private func report(_ member: Node, unlessAmong known: [String]) {
        guard !known.contains(member.key), !member.key.hasPrefix("x-") else { return }
        let hint = nearestName(to: member.key, among: known).map { "; did you mean '\($0)'?" } ?? ""
        warnings.add(.mistake, "\(quote(member.key)) means nothing here, and is ignored\(hint)", at: member)
    }

    /// In YAML, `$ref: #/a` is an empty value and a comment.
    private func reportEmptyReferences() {
        var pending = [document.root.value]
        while let value = pending.popLast() {
            pending += value.elements ?? []
            for member in value.members ?? [] where member.key != "example" && member.key != "examples" {
                if member.key == "$ref", case .null = member.value.kind {
                    let message = "this '$ref' is empty; in YAML, a reference that starts with '#' needs quotes"
                    warnings.add(.mistake, message, at: Location(document.root.file, member.keySpan))
                }
                pending.append(member.value)
            }
        }
    }
}
