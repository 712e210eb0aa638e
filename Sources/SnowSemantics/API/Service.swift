import SnowSyntax

package final class Service: Sendable {
    /// Its `swiftName` is the protocol's.
    package let symbol: Symbol
    package let className: String
    /// `nil` without `@mockable`.
    package let mockName: String?
    /// `nil` without `@token`.
    package let token: TokenSettings?
    package let csrf: CSRFSettings?
    package let settings: RequestSettings
    package let endpoints: [Endpoint]

    init(
        symbol: Symbol, className: String, mockName: String?, token: TokenSettings?, csrf: CSRFSettings?,
        settings: RequestSettings,
        endpoints: [Endpoint]
    ) {
        self.symbol = symbol
        self.className = className
        self.mockName = mockName
        self.token = token
        self.csrf = csrf
        self.settings = settings
        self.endpoints = endpoints
    }

    /// Whether its initializer requires `baseUrl:`. It does not if the service has a `@url`, or if it has endpoints and
    /// each has its own or takes a whole URL.
    package var needsBaseURL: Bool {
        guard settings.url == nil else { return false }
        return endpoints.isEmpty
            || endpoints.contains { if case .path = $0.target { $0.settings.url == nil } else { false } }
    }
}

package struct TokenSettings: Sendable {
    package static let defaultLabel = "SnowdropToken"

    package let label: String
    package let scheme: String?
    package let header: String?
    /// Never together with `scheme` or `header`.
    package let query: String?
    package let location: Location
}

package struct CSRFSettings: Hashable, Sendable {
    package let cookie: String
    package let header: String
}

/// The attributes that a service and an endpoint share, as one of them states them.
package struct RequestSettings: Sendable {
    package struct BaseURL: Sendable {
        package let text: String
        package let location: Location
    }

    package struct Header: Sendable {
        package let name: String
        package let value: String
        package let location: Location
    }

    package enum Auth: String, Sendable {
        case required, optional, session
        case notSent = "none"
    }

    package struct ErrorRule: Sendable {
        /// `nil` matches every status.
        package let statuses: ClosedRange<Int>?
        package let type: TypeUse
        package let location: Location
    }

    package var url: BaseURL?
    package var headers: [Header] = []
    package var auth: Auth?
    package var errors: [ErrorRule] = []
    /// In seconds.
    package var timeout: Double?
    package var deadline: Double?
    package var retries: Int?
    package var followsRedirects = true
}

package final class Endpoint: Sendable {
    package enum Target: Sendable {
        /// Literal text is percent-encoded already, and so is the fixed query, which has no `?`.
        case path([PathPiece], fixedQuery: String?)
        /// `PUT <url>`: the parameter whose role is `wholeURL` gives the address.
        case wholeURL(parameter: String)
    }

    package enum PathPiece: Hashable, Sendable {
        case text(String)
        case placeholder(parameter: String, allowsSlashes: Bool)
    }

    /// How `@field` and `@file` parameters make up the body.
    package enum FieldEncoding: Sendable {
        case form, json, multipart
    }

    package let symbol: Symbol
    package let method: Method
    package let target: Target
    /// From the method to the end of the path.
    package let routeLocation: Location
    package let parameters: [Parameter]
    /// `nil` when there is no `@field` or `@file`.
    package let fieldEncoding: FieldEncoding?
    package let result: EndpointResult
    package let settings: RequestSettings
    /// Whether it has `@idempotent`. Its method may be idempotent without that.
    package let isMarkedIdempotent: Bool

    init(
        symbol: Symbol, method: Method, target: Target, routeLocation: Location, parameters: [Parameter],
        fieldEncoding: FieldEncoding?, result: EndpointResult, settings: RequestSettings, isMarkedIdempotent: Bool
    ) {
        self.symbol = symbol
        self.method = method
        self.target = target
        self.routeLocation = routeLocation
        self.parameters = parameters
        self.fieldEncoding = fieldEncoding
        self.result = result
        self.settings = settings
        self.isMarkedIdempotent = isMarkedIdempotent
    }

    /// The route as a spec writes it, without defaults: `GET /posts/<id>?sort=new`.
    package var route: String { "\(method.rawValue) \(pathTemplate)" }

    package var pathTemplate: String {
        switch target {
        case .wholeURL(let parameter):
            return "<\(parameter)>"
        case .path(let pieces, let fixedQuery):
            var path = ""
            for piece in pieces {
                switch piece {
                case .text(let text): path += text
                case .placeholder(let name, let allowsSlashes): path += allowsSlashes ? "<\(name)...>" : "<\(name)>"
                }
            }
            return fixedQuery.map { "\(path)?\($0)" } ?? path
        }
    }

    /// Whether the Swift function takes `_payloadDescription`: it has one `@file`, which is not an array.
    package var takesPayloadDescription: Bool {
        let files = parameters.filter { if case .file = $0.role { true } else { false } }
        if files.count == 1, case .array = files[0].type.resolved.withoutOptional { return false }
        return files.count == 1
    }
}

extension Method {
    var allowsBody: Bool { self != .get && self != .head && self != .trace && self != .webSocket }

    /// Whether sending a request twice has the effect of sending it once (RFC 9110, 9.2.2). `WS` opens with a GET.
    package var isIdempotent: Bool {
        switch self {
        case .get, .head, .put, .delete, .options, .query, .trace, .webSocket: true
        case .post, .patch, .connect: false
        }
    }
}

package struct Parameter: NamedValue, Sendable {
    package enum Role: Hashable, Sendable {
        case path(allowsSlashes: Bool)
        case wholeURL
        case query(name: String, style: ParameterStyle?)
        case header(name: String)
        case cookie(name: String)
        case body(Body)
        case field(name: String, style: ParameterStyle?)
        case file(name: String, style: ParameterStyle?)

        /// The name that is sent beside the value; `nil` for a part of the path and for the body.
        package var wireName: String? {
            switch self {
            case .query(let name, _), .header(let name), .cookie(let name), .field(let name, _), .file(let name, _):
                name
            case .path, .wholeURL, .body: nil
            }
        }
    }

    package struct Body: Hashable, Sendable {
        package enum Encoding: Sendable {
            case json, form
            /// The bytes of a `String`, `Data` or `Upload`.
            case raw
        }

        package let encoding: Encoding
        package let contentType: String?
        /// The key of the JSON object that wraps it.
        package let key: String?
    }

    /// Its `swiftName` is the name inside the function.
    package internal(set) var symbol: Symbol
    /// What callers write: `_` for nothing, and the name if the spec gives no label.
    package let label: String
    package let type: TypeUse
    /// As stated, in the placeholder for a path parameter. An optional without one defaults to `nil`.
    package let defaultValue: Value?
    package let role: Role
    /// Whether the attribute or a key style gave the name in `role`.
    package let isNameStated: Bool
    package let layout: ParameterLayout
    /// For the arrays inside a value of the style `deep`.
    package internal(set) var arrayStyle: ParameterStyle?
    /// The content type of its part of a multipart body.
    package internal(set) var partType: String?
}

/// The shape of a value in a URL, a header or a form, where everything is text.
package enum ParameterLayout: Equatable, Sendable {
    /// One piece of text: a string, number, Bool, date or enum.
    case single
    /// A piece for each key: a model, a dictionary or a tagged union.
    case object
    /// Known only at run time: `JSON`, or an untagged union of several layouts.
    case any
    indirect case list(ParameterLayout)

    /// Whether a value may be an object, or an array of them.
    package var mayHoldObject: Bool {
        if case .list(let element) = self { element.mayHoldObject } else { self != .single }
    }
}

/// How an array, model or dictionary is written as pairs. Without a style, an array repeats its key.
package enum ParameterStyle: String, CaseIterable, Sendable {
    case comma, space, pipe, brackets, indexed, deep
}

package struct EndpointResult: Sendable {
    package indirect enum Body: Sendable {
        case ignored
        /// JSON, unless it is a `String` or `Data` (or an optional one) and `unwrapKeys` is empty.
        case value(TypeUse)
        case download
        /// `hasMetadata` stands for `ServerEvent<Element>`.
        case events(TypeUse, hasMetadata: Bool, terminator: String?)
        case socket(receives: TypeUse, sends: TypeUse)
    }

    package let body: Body
    /// Whether the body comes in a `Response<…>`.
    package let isResponse: Bool
    /// The path to the result, from the endpoint's `@unwrap` or else from the service's.
    package let unwrapKeys: [String]
    /// The statuses of `@empty`.
    package let emptyStatuses: [Int]
    /// For a result in `Paged<…>`, whose body is then a value.
    package internal(set) var paging: Paging?

    /// What a successful call decodes: the value, or each event or message.
    package var received: TypeUse? {
        switch body {
        case .ignored, .download: nil
        case .value(let type), .events(let type, _, _), .socket(let type, _): type
        }
    }
}
