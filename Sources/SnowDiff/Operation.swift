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

extension EndpointResult {
    /// The type that the Swift function returns.
    var type: ValueType {
        let inner: ValueType =
            switch body {
            case .ignored: .transfer(.void, arguments: [])
            case .value(let type): type.resolved
            case .download: .transfer(.download, arguments: [])
            case .events(let element, let hasMetadata, _):
                .transfer(
                    .eventStream,
                    arguments: [hasMetadata ? .transfer(.serverEvent, arguments: [element.resolved]) : element.resolved]
                )
            case .socket(let receives, let sends): .transfer(.socket, arguments: [receives.resolved, sends.resolved])
            }
        return isResponse ? .transfer(.response, arguments: [inner]) : inner
    }
}

extension Sequence {
    /// The first element with each key.
    func indexed<Key: Hashable>(by key: (Element) -> Key) -> [Key: Element] {
        Dictionary(map { (key($0), $0) }) { first, _ in first }
    }
}
