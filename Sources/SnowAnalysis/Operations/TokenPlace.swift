import SnowSemantics

/// Where a service sends its token, with the defaults of `@token` filled in.
package enum TokenPlace: Hashable, Sendable {
    /// `scheme` goes before the token, as in `Bearer abc`.
    case header(String, scheme: String?)
    case query(String)

    package static let defaultHeader = "Authorization"

    package init(_ service: Service) {
        let token = service.token
        if let name = token?.query {
            self = .query(name)
        } else if let name = token?.header {
            self = .header(name, scheme: token?.scheme)
        } else {
            self = .header(Self.defaultHeader, scheme: token?.scheme ?? "Bearer")
        }
    }
}
