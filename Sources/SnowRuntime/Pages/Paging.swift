/// For generated code: what `@pages` says. Its paths are JSON keys.
public struct _Paging: Sendable {
    /// Where in a reply a value is.
    public enum Place: Sendable {
        case field([String])
        case header(String)
    }

    /// How one page leads to the next.
    public enum Step: Sendable {
        case link
        case url(Place)
        case cursor(next: Place)
        /// The cursor is this field of the last item.
        case last([String], format: _Format)
        /// `first` is the parameter's default.
        case page(first: Int?, totalPages: Place?)
        case offset(total: Place?)

        /// The keys that lead to the cursor or URL.
        var keys: [String] {
            switch self {
            case .url(.field(let keys)), .cursor(.field(let keys)), .last(let keys, _): keys
            default: []
            }
        }
    }

    let step: Step
    let items: [String]
    let more: Place?
    /// The field of the parameter that changes from page to page; empty for the parameter itself.
    let field: [String]
    /// Whether fewer items may be kept than were received.
    let isLossy: Bool

    public init(_ step: Step, items: [String] = [], more: Place? = nil, field: [String] = [], isLossy: Bool = false) {
        self.step = step
        self.items = items
        self.more = more
        self.field = field
        self.isLossy = isLossy
    }
}

extension _Client {
    /// An endpoint whose pages lead to one another by URL.
    public func pages<Body: Decodable & Sendable, Item: Sendable>(
        _ paging: _Paging, _ makeCall: @escaping @Sendable () -> _Call
    ) async throws -> Paged<Body, Item> {
        try await pages(paging, from: 0) { _ in makeCall() }
    }

    /// An endpoint that is called again for each page, with another value for the parameter that starts as `argument`.
    public func pages<Argument: Codable & Hashable & Sendable, Body: Decodable & Sendable, Item: Sendable>(
        _ paging: _Paging, from argument: Argument, _ makeCall: @escaping @Sendable (Argument) -> _Call
    ) async throws -> Paged<Body, Item> {
        try await Pager(client: self, paging: paging, start: argument, makeCall: makeCall).firstPage()
    }
}
