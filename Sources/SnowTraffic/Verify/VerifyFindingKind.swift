/// What `snow verify` reports. Users' scripts match the raw values, so they never change.
package enum VerifyFindingKind: String, CaseIterable, Sendable {
    case missingKey = "verify-missing-key"
    case mismatch = "verify-mismatch"
    case notJSON = "verify-not-json"
    case leftOut = "verify-left-out"
    case request = "verify-request"
    case unknownKey = "verify-unknown-key"
    case unknownValue = "verify-unknown-value"
    case unknownRoute = "verify-unknown-route"
    case noBody = "verify-no-body"

    /// What `snow explain` says.
    package var guide: (summary: String, details: String) {
        switch self {
        case .missingKey:
            (
                "A reply lacks a key that the spec requires.",
                "The call would throw. `snow verify --fix` makes the field optional."
            )
        case .mismatch:
            (
                "A value of a reply does not decode as its type.",
                "The call would throw. `snow verify --fix` adds a `?` or a `@format`, or takes a wider number, where one of those is enough."
            )
        case .notJSON:
            (
                "A reply is not JSON, although the spec has a type for it.",
                "It is an error for a result. For the body of an error status it is a warning, since gateways answer with pages of their own."
            )
        case .leftOut:
            (
                "A `@lossy` would leave out a value.",
                "The call succeeds, so this is a warning. It says what does not decode."
            )
        case .request:
            (
                "A recorded request is not one that the spec's client could send.",
                "It lacks a required query parameter, or its JSON body does not fit the type. No call would throw for that, so it is a warning."
            )
        case .unknownKey:
            ("The traffic has a key that the spec does not.", "The client ignores it. Add a field if you need it.")
        case .unknownValue:
            (
                "The traffic has an enum value or a tag that the spec does not list.",
                "The client keeps it in the `unknown` case."
            )
        case .unknownRoute:
            (
                "The traffic has a call to the API's server that no endpoint matches.",
                "Parts of its path that may be values are shown as `<id>`."
            )
        case .noBody:
            (
                "A reply was saved without its whole body, so it was not checked.",
                "Browsers drop the bodies of earlier pages, and some save them only if you ask for a HAR with content."
            )
        }
    }
}
