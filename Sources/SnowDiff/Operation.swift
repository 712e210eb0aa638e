import SnowSemantics
import SnowSyntax

/// An endpoint with what it inherits from its service.
final class Operation {
    let service: Service
    let endpoint: Endpoint
    let settings: RequestSettings
    /// `Blog.getPost`
    let name: String
    /// The path and fixed query, without the names of placeholders, which are not on the wire.
    private let path: String

    init(_ endpoint: Endpoint, of service: Service) {
        self.service = service
        self.endpoint = endpoint
        settings = service.effectiveSettings(for: endpoint)
        name = "\(service.symbol.name).\(endpoint.symbol.name)"
        guard case .path(let pieces, let query) = endpoint.target else {
            path = "<>"
            return
        }
        let texts = pieces.map { if case .text(let text) = $0 { text } else { "<>" } }
        path = texts.joined() + (query.map { "?" + $0.split(separator: "&").sorted().joined(separator: "&") } ?? "")
    }

    static func all(in api: API) -> [Operation] {
        api.services.flatMap { service in service.endpoints.map { Operation($0, of: service) } }
    }

    /// Without a final slash, which makes no difference.
    var baseURL: String? { settings.url.map { $0.text.hasSuffix("/") ? String($0.text.dropLast()) : $0.text } }

    var route: String { "\(endpoint.method.rawValue) \(path)" }

    /// The route with its base URL. Without one, only the service says which server is meant.
    var address: String { "\(endpoint.method.rawValue) \(baseURL ?? service.symbol.name)\(path)" }

    var requestTypes: [ValueType] {
        let parameters = endpoint.parameters.map(\.type.resolved)
        if case .socket(_, let sends) = endpoint.result.body { return parameters + [sends.resolved] }
        return parameters
    }
}
