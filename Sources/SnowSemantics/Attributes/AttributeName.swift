import SnowSyntax

/// Every attribute of the language. The raw value is its spelling, without the `@`.
///
/// A new case does not compile until `EveryAttributeTests` shows that the backend, the diff and the export know it.
package enum AttributeName: String, CaseIterable, Sendable {
    case url, header, token, auth, error, empty, unwrap, json, multipart, stream, timeout, retry, redirects
    case idempotent, mockable, pages, csrf, deadline
    case query, cookie, body, field, file
    case keys, key, id, format, lossy, rest, secret, example, closed, tag, deprecated, allow

    /// Whether, on a parameter, it says where in the request the value goes.
    package var isParameterRole: Bool {
        switch self {
        case .query, .header, .cookie, .body, .field, .file: true
        default: false
        }
    }

    /// As a message quotes it: `'@url'`.
    package var quoted: String { "'@\(rawValue)'" }
}

extension AttributeSyntax {
    package func isNamed(_ name: AttributeName) -> Bool { self.name.text == name.rawValue }
}

extension Preamble {
    /// The attribute as it is written, whether or not the checker accepts it.
    package subscript(name: AttributeName) -> AttributeSyntax? { attributes.first { $0.isNamed(name) } }
}
