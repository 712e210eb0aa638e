import SnowSemantics

extension API {
    /// The declarations that `roots` lead to, aliases and spread models among them.
    func reachableTypes(from roots: [TypeUse]) -> Set<TypeID> {
        var reached: Set<TypeID> = []
        var pending = roots.flatMap { [$0.written, $0.resolved] }
        while let type = pending.popLast() {
            pending += type.children
            guard case .declared(let id, _) = type, reached.insert(id).inserted else { continue }
            pending += self[id].uses.map(\.type.written)
            pending += self[id].model?.spreads.map { .declared($0, arguments: []) } ?? []
        }
        return reached
    }
}

extension TypeDeclaration {
    /// The types written in the declaration, each with the member that names it.
    var uses: [(user: Symbol, type: TypeUse)] {
        switch kind {
        case .model(let model): model.fields.map { ($0.symbol, $0.type) }
        case .union(let union): union.variants.compactMap { variant in variant.payload.map { (variant.symbol, $0) } }
        case .alias(let target): [(symbol, target)]
        case .enumeration, .external: []
        }
    }
}

extension LintContext.Operation {
    var resultTypes: [TypeUse] {
        switch endpoint.result.body {
        case .ignored, .download: []
        case .value(let type), .events(let type, _, _), .socket(let type, _): [type]
        }
    }

    var replyTypes: [TypeUse] { resultTypes + settings.errors.map(\.type) }

    var requestTypes: [TypeUse] {
        let parameters = endpoint.parameters.map(\.type)
        if case .socket(_, let sends) = endpoint.result.body { return parameters + [sends] }
        return parameters
    }
}

extension RequestSettings {
    var parsedURL: URLText? { url.flatMap { URLText($0.text) } }
}

func queryItems(in query: String) -> [(name: String, value: String)] {
    query.split(separator: "&").map { item in
        let name = item.prefix { $0 != "=" }
        return (String(name), String(item[name.endIndex...].dropFirst()))
    }
}

extension Endpoint {
    var fixedQueryItems: [(name: String, value: String)] {
        if case .path(_, let query?) = target { queryItems(in: query) } else { [] }
    }

    /// The headers that parameters fill, each with its name in lower case.
    var headerParameters: [(name: String, parameter: Parameter)] {
        parameters.compactMap { if case .header(let name) = $0.role { (name.lowercased(), $0) } else { nil } }
    }

    var queryParameters: [(name: String, parameter: Parameter)] {
        parameters.compactMap { if case .query(let name, _) = $0.role { (name, $0) } else { nil } }
    }
}
