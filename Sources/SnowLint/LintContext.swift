import SnowSemantics
import SnowSyntax

/// What a rule reads, and where it reports. Views that several rules share are computed once.
final class LintContext {
    /// An endpoint with what it inherits. It is a class because every rule passes these around, and they are large.
    final class Operation {
        let service: Service
        let endpoint: Endpoint
        let settings: RequestSettings
        let baseURL: URLText?

        /// `serviceURL` is the service's base URL, which is parsed once for all its endpoints.
        init(_ endpoint: Endpoint, of service: Service, serviceURL: URLText?) {
            self.service = service
            self.endpoint = endpoint
            settings = service.effectiveSettings(for: endpoint)
            baseURL = settings.url == nil ? nil : endpoint.settings.parsedURL ?? serviceURL
        }

        var sendsToken: Bool { settings.auth == .required || settings.auth == .optional }
    }

    let api: API
    let trees: [SyntaxTree]
    let nodes: [Node]
    let operations: [Operation]
    private var ruleID = ""
    private var findings: [Diagnostic] = []
    private var reported: Set<Location> = []

    /// The settings of every service and endpoint, as each states them.
    private(set) lazy var statedSettings: [RequestSettings] =
        api.services.map(\.settings) + operations.map(\.endpoint.settings)

    /// The types that can be part of a reply.
    private(set) lazy var replyTypes: Set<TypeID> = api.reachableTypes(from: operations.flatMap(\.replyTypes))

    private lazy var tokenSenders = Set(operations.filter(\.sendsToken).map(\.service.symbol.location))

    private lazy var nodesByName: [Location: Node] = Dictionary(nodes.map { ($0.location, $0) }) { first, _ in first }

    init(api: API, trees: [SyntaxTree], nodes: [Node]) {
        self.api = api
        self.trees = trees
        self.nodes = nodes
        operations = api.services.flatMap { service in
            let url = service.settings.parsedURL
            return service.endpoints.map { Operation($0, of: service, serviceURL: url) }
        }
    }

    func run(_ rule: Rule) -> [Diagnostic] {
        (ruleID, findings, reported) = (rule.id, [], [])
        rule.check(self)
        return findings
    }

    /// A place is reported once, however many models spread it or endpoints inherit it.
    func report(_ message: String, at location: Location, notes: [Diagnostic.Note] = [], fix: Fix? = nil) {
        guard reported.insert(location).inserted else { return }
        findings.append(
            Diagnostic(id: ruleID, severity: .warning, message: message, at: location, notes: notes, fix: fix))
    }

    /// Whether any endpoint of `service` does.
    func sendsToken(_ service: Service) -> Bool { tokenSenders.contains(service.symbol.location) }

    /// Where `symbol` has the attribute `name`.
    func location(ofAttribute name: String, on symbol: Symbol) -> Location? {
        nodesByName[symbol.location]?.preamble.attributes.first { $0.name.text == name }
            .map { Location(symbol.location.file, $0.span) }
    }

    /// Where the default of a field or parameter stands. One in a placeholder is located by its parameter.
    func location(ofDefaultOf symbol: Symbol) -> Location {
        nodesByName[symbol.location]?.defaultValue.map { Location(symbol.location.file, $0) } ?? symbol.location
    }
}
