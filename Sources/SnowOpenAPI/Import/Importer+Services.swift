import SnowSemantics
import SnowSyntax

extension Importer {
    /// The API's name, without a closing "API".
    var title: String {
        let noise: Set<String> = [
            "api", "apis", "rest", "http", "openapi", "swagger", "specification", "documentation",
        ]
        let stated = (document.root["info"]?.text("title") ?? "").prefix { $0 != "(" && $0 != "|" }
        let words = stated.split { !$0.isLetter && !$0.isNumber }.drop { noise.contains($0.lowercased()) }.prefix {
            !noise.contains($0.lowercased())
        }
        return Naming.type(words.prefix(4).joined(separator: " "), or: "Default")
    }

    func services(for all: [Operation], selection: ImportedSpec.Selection) throws(ImportFailure) -> [DraftService] {
        let described = Dictionary(document.root.elements("tags").map { ($0.text("name") ?? "", $0) }) { first, _ in
            first
        }
        let title = title
        // Tags that differ only in spelling, such as `pets` and `Pets`, are one service.
        func stem(_ tag: String?) -> String {
            tag.map { document.isExported ? $0 : Naming.type($0, or: "Tag") } ?? title
        }
        var selected = try select(selection, from: all).map { (tag: $0.tag, operation: Optional($0.operation)) }
        if document.isExported, selection.isEverything { selected += described.keys.sorted().map { ($0, nil) } }
        var groups = Dictionary(grouping: selected) { stem($0.tag) }
        let security = Security(document, title: title)
        return selected.compactMap { tag, _ in
            guard let group = groups.removeValue(forKey: stem(tag)) else { return nil }
            return service(
                stem(tag), group.compactMap(\.operation), tag: tag.flatMap { described[$0] }, security: security)
        }
    }

    private func service(_ stem: String, _ operations: [Operation], tag: Node?, security: Security) -> DraftService {
        let isExact = document.isExported && Identifier.isValid(stem)
        let fileName = isExact ? stem : Naming.type(stem, or: "Tag")
        let name =
            isExact || fileName.hasSuffix("API")
            ? fileName : (fileName.hasSuffix("Api") ? String(fileName.dropLast(3)) : fileName) + "API"
        let service = DraftService(name, from: tag ?? operations.first?.node ?? document.root)
        service.fileName = fileName
        let info = operations.first?.tags.isEmpty == true ? document.root["info"] : nil
        service.documentation = comment(tag?.text("description") ?? info?.text("description"))

        let token = security.token(for: operations)
        let urls = operations.map { baseURL(of: $0.node) ?? $0.item.flatMap(baseURL(of:)) }
        let sharesURL = !document.isExported && Set(urls).count == 1
        let url = tag?.text(Extension.url) ?? (sharesURL ? urls[0] : nil) ?? baseURL(of: document.root)
        var functions = NameScope(ReservedNames.functions)
        for (operation, ownURL) in zip(operations, urls) {
            let endpoint = DraftEndpoint(functionName(of: operation, in: &functions), from: operation.node)
            if let own = operation.node.text(Extension.url) ?? (ownURL == url ? nil : ownURL) {
                endpoint.attributes.append(DraftAttribute("url", strings: own))
            }
            EndpointBuilder(self, operation, endpoint).build(
                security.needs(of: operation, token: token, warnings: warnings))
            service.endpoints.append(endpoint)
        }
        if let url { service.attributes.append(DraftAttribute("url", strings: url)) }
        if !document.isExported, let token { service.attributes.append(security.attribute(for: token)) }
        if document.isExported, let tag { service.attributes += statedAttributes(ofService: tag) }
        hoistAuth(in: service)
        hoistSharedAttributes(in: service)
        return service
    }

    private func functionName(of operation: Operation, in scope: inout NameScope) -> String {
        if let stated = statedName(at: operation.node) { return scope.claim(stated) }
        var wanted = Naming.member(operation.words, or: "call")
        // `repos/get` is `get` in the service of the tag `repos`.
        if let id = operation.id, let cut = id.lastIndex(where: { $0 == "/" || $0 == "." }) ?? id.firstIndex(of: "_"),
            Naming.member(String(id[..<cut])).lowercased()
                == operation.tags.first.map({ Naming.member($0).lowercased() }),
            case let short = Naming.member(String(id[cut...].dropFirst()), or: wanted), !scope.has(short),
            !short.hasPrefix("_")
        {
            wanted = short
        }
        let name = scope.claim(ReservedNames.functions.contains(wanted) ? wanted + "Request" : wanted)
        if operation.id == nil {
            warnings.add(.mistake, "this operation has no 'operationId', so it is named '\(name)'", at: operation.node)
        } else if name != wanted {
            warnings.add(.mistake, "the name '\(wanted)' is taken, so this operation is '\(name)'", at: operation.node)
        }
        return name
    }

    // MARK: What endpoints share

    private func hoistAuth(in service: DraftService) {
        let (auth, none) = (DraftAttribute("auth"), DraftAttribute("auth", ["none"]))
        let inheriting = service.endpoints.filter { !$0.hasWholeURL }
        let open = inheriting.filter { !$0.attributes.contains { $0.name == auth.name } }
        guard inheriting.count(where: { $0.attributes.contains(auth) }) > open.count + 1 else { return }
        service.attributes.append(auth)
        for endpoint in inheriting { endpoint.attributes.removeAll { $0 == auth } }
        for endpoint in open { endpoint.attributes.insert(none, at: 0) }
    }

    private func hoistSharedAttributes(in service: DraftService) {
        guard service.endpoints.count > 1 else { return }
        let hasErrors = service.attributes.contains { $0.name == "error" }
        for attribute in service.endpoints[0].attributes
        where attribute.name == "header" || attribute.name == "error" && !hasErrors {
            let heirs = service.endpoints.filter { attribute.name == "error" || !$0.hasWholeURL }
            guard !heirs.isEmpty, heirs.allSatisfy({ $0.attributes.contains(attribute) }) else { continue }
            service.attributes.append(attribute)
            for endpoint in heirs { endpoint.attributes.removeAll { $0 == attribute } }
        }
    }
}
