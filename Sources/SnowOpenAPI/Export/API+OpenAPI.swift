import SnowJSON
import SnowSemantics
import SnowSyntax

extension API {
    /// The API as an OpenAPI 3.1 document. Without a `title`, it is named after its services.
    package func openAPIDocument(title: String? = nil, version: String? = nil) -> JSONValue {
        var exporter = DocumentExporter(self)
        return exporter.document(title: title, version: version ?? "1.0.0")
    }
}

private struct DocumentExporter {
    private let api: API
    private let schemas: SchemaExporter
    /// The base URL, if all services have the same.
    private let sharedURL: String?
    private var securitySchemes: ObjectBuilder = [:]
    private var operationIDs = NameScope()
    /// By their shape, since OpenAPI takes paths that differ only in their parameters' names for one path.
    private var paths: [String: (template: String, names: [String], item: ObjectBuilder)] = [:]
    private var shapes: [String] = []
    /// Operations that `paths` has no place for.
    private var misfits: [JSONValue] = []

    init(_ api: API) {
        self.api = api
        schemas = SchemaExporter(api)
        let urls = Set(api.services.map(\.settings.url?.text))
        sharedURL = urls.count == 1 ? urls.first ?? nil : nil
    }

    mutating func document(title: String?, version: String) -> JSONValue {
        let services = api.services.map {
            ServiceExporter($0, schemas: schemas, sharedURL: sharedURL, schemeKey: addScheme(of: $0))
        }
        // A WebSocket opens with a GET, and has that place unless a real GET needs it.
        for isSocket in [false, true] {
            for service in services {
                for endpoint in service.service.endpoints where (endpoint.method == .webSocket) == isSocket {
                    add(endpoint, of: service)
                }
            }
        }
        let names = api.services.prefix(3).map(\.symbol.name).joined(separator: ", ")
        let info = JSONValue.object([
            "title": .string(title ?? (names.isEmpty || api.services.count > 3 ? "API" : names)),
            "version": .string(version),
            "description": api.services.count == 1 ? .lines(api.services[0].symbol.documentation) : nil,
        ])
        var items: ObjectBuilder = [:]
        for path in shapes.compactMap({ paths[$0] }) { items[path.template] = path.item.json }
        let tags = services.map(\.tag)
        let components: ObjectBuilder = [
            "schemas": schemas.components(), "securitySchemes": securitySchemes.jsonUnlessEmpty,
        ]
        return .object([
            "openapi": .string("3.1.0"), "info": info, Extension.version: .int(1),
            "servers": sharedURL.map(ServiceExporter.servers), "tags": .list(tags), "paths": items.json,
            Extension.operations: .list(misfits), "components": components.jsonUnlessEmpty,
        ])
    }

    /// Returns its key, or `nil` if the service never sends a token.
    private mutating func addScheme(of service: Service) -> String? {
        guard service.endpoints.contains(where: { service.effectiveSettings(for: $0).auth ?? .notSent != .notSent })
        else { return nil }
        let token = service.token
        var scheme: ObjectBuilder
        if let query = token?.query {
            scheme = ["type": .string("apiKey"), "in": .string("query"), "name": .string(query)]
        } else if token?.header == nil, case let name = token?.scheme?.lowercased() ?? "bearer",
            name == "bearer" || name == "basic"
        {
            scheme = ["type": .string("http"), "scheme": .string(name)]
        } else {
            // Few tools know an HTTP scheme beyond those two, but all can send a header.
            scheme = [
                "type": .string("apiKey"), "in": .string("header"), "name": .string(token?.header ?? "Authorization"),
            ]
            if let prefix = token?.scheme, !prefix.isEmpty {
                scheme["description"] = .string("The value is `\(prefix) <token>`.")
            }
        }
        let stem = SchemaExporter.componentKey(token?.label ?? service.symbol.name)
        var key = stem
        var count = 1
        while let other = securitySchemes[key], other.text() != scheme.json.text() {
            count += 1
            key = stem + String(count)
        }
        securitySchemes[key] = scheme.json
        return key
    }

    private mutating func add(_ endpoint: Endpoint, of service: ServiceExporter) {
        let name = endpoint.symbol.name
        let id = operationIDs.claimIfFree(name) ?? operationIDs.claim("\(service.service.symbol.name)_\(name)")
        var (shape, template, names) = ("", "", [String]())
        switch endpoint.target {
        case .wholeURL(let parameter):
            template = "{\(parameter)}"
        case .path(let pieces, _):
            for piece in pieces {
                switch piece {
                case .text(let text):
                    shape += text
                    template += text
                case .placeholder(let parameter, _):
                    shape += "{}"
                    template += "{\(parameter)}"
                    names.append(parameter)
                }
            }
        }
        let slot = endpoint.method == .webSocket ? "get" : endpoint.method.rawValue.lowercased()
        let path = paths[shape] ?? (template, names, [:])
        let repeatsAlike = names.map { names.firstIndex(of: $0) } == path.names.map { path.names.firstIndex(of: $0) }
        guard !shape.isEmpty, endpoint.method != .query, endpoint.method != .connect, path.item[slot] == nil,
            repeatsAlike
        else {
            var operation = service.operation(endpoint, id: id, pathNames: [:])
            operation[Extension.method] = .string(endpoint.method.rawValue)
            operation[Extension.path] = .string(template)
            return misfits.append(operation.json)
        }
        var operation = service.operation(
            endpoint, id: id, pathNames: Dictionary(zip(names, path.names)) { first, _ in first })
        if endpoint.method == .webSocket { operation[Extension.method] = .string(endpoint.method.rawValue) }
        if paths.updateValue(path, forKey: shape) == nil { shapes.append(shape) }
        paths[shape]?.item[slot] = operation.json
    }
}
