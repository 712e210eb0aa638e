import SnowSyntax

extension ErrorMessage {
    // MARK: Services

    static func reservedFunction(_ name: String) -> Self {
        Self(.reservedName, "'\(name)' collides with the member '\(name)' that every generated service has")
    }

    static func invalidBaseURL(_ text: String) -> Self {
        Self(
            .invalidURL,
            "\(excerpt(text)) is not a valid URL for requests: expected a form like \"https://example.com/v1\"")
    }

    static func invalidToken(_ text: String, as meaning: String) -> Self {
        Self(
            .invalidHeader,
            "\(excerpt(text)) is not valid as \(meaning), which holds only letters, digits and !#$%&'*+-.^_`|~")
    }

    static let invalidHeaderValue = Self(
        .invalidHeader, "a header value cannot hold a line break or another control character")
    static let tokenInTwoPlaces = Self(.invalidArgument, "a token in the query has no 'header:' or 'scheme:'")
    static func invalidSeconds(_ meaning: String) -> Self {
        Self(.outOfRange, "\(meaning) must be in the range 0.001...31536000 seconds")
    }

    static let optionalErrorType = Self(.invalidType, "the type of an error body cannot be optional")
    static let backwardsRange = Self(.invalidArgument, "a range starts with its lowest status")
    static let overlappingStatuses = Self(
        .overlappingStatuses, "this '@error' overlaps another that is equally narrow, so neither would win")

    static func unsafeRetry(_ method: Method) -> Self {
        Self(.unsafeRetry, "'@retry' could send this \(method.rawValue) twice; add '@idempotent' if that is harmless")
    }

    // MARK: Routes

    static let leadingPlaceholder = Self(
        .invalidPath, "a path must start with '/', unless it is one placeholder for the whole URL")
    static let baseOfWholeURL = Self(.misplacedAttribute, "'@url' has no effect on a route that takes the whole URL")
    static let badEscape = Self(
        .invalidPath, "'%' in a path starts an escape of two hexadecimal digits; write '%25' for the sign")

    static func reservedInPath(_ byte: UInt8) -> Self {
        let reason = byte == ASCII.hash ? ", since a fragment is never sent" : " (a placeholder is '<name>')"
        return Self(
            .invalidPath,
            "a path cannot hold '\(Unicode.Scalar(byte))'\(reason); write '%\(ASCII.hex(UInt32(byte), width: 2))' for the sign"
        )
    }

    static func dotSegment(_ segment: String) -> Self {
        Self(.invalidPath, "the segment '\(segment)' would change the path")
    }

    static func changesPath(_ text: String) -> Self {
        Self(.invalidPath, "the default \(excerpt(text)) would change the path: a segment cannot be empty, '.' or '..'")
    }

    static func placeholderInQuery(_ name: String) -> Self {
        Self(.invalidPath, "a fixed query has no placeholders; remove this pair, and mark '\(name)' with '@query'")
    }

    static func conflictingPlaceholder(_ name: String) -> Self {
        Self(.invalidPath, "the placeholders for '\(name)' must agree on '...', and only one can have a default")
    }

    static func unboundPlaceholder(_ name: String, function: String) -> Self {
        Self(.unboundPlaceholder, "'\(function)' has no parameter '\(name)' for this placeholder")
    }

    // MARK: Parameters

    static func noRole(_ name: String) -> Self {
        Self(
            .parameterRole,
            "'\(name)' has no role: put '<\(name)>' in the path, or mark it '@query', '@header', '@cookie', '@body', '@field' or '@file'"
        )
    }

    static func twoRoles(_ name: String, _ first: String, _ second: AttributeName) -> Self {
        Self(.parameterRole, "'\(name)' has two roles, \(first) and \(second.quoted); a parameter has exactly one")
    }

    static func reservedLabel(_ label: String) -> Self {
        Self(.reservedName, "'\(label)' collides with the parameter '\(label)' that generated functions have")
    }

    static func repeatedWireName(_ name: String, _ kind: String) -> Self {
        Self(.duplicateKey, "the \(kind) \(excerpt(name)) is used twice")
    }

    static func pathDefaultOnParameter(_ name: String) -> Self {
        Self(.invalidParameter, "the default of a path parameter goes in its placeholder, as in '<\(name)=…>'")
    }

    static func optionalPathParameter(_ name: String) -> Self {
        Self(
            .invalidParameter,
            "path parameter '\(name)' cannot be optional; a default in its placeholder lets callers leave it out")
    }

    static func wholeURLType(_ name: String, _ type: String) -> Self {
        Self(
            .invalidParameter,
            "'<\(name)>' stands for the whole address, so it must be a 'URL', not '\(type)'; a path starts with '/'")
    }

    static func unsuitableType(_ type: String, for role: String, takes: String) -> Self {
        Self(.invalidParameter, "\(role) takes \(takes), not '\(type)'")
    }

    static func unsuitableStyle(_ style: ParameterStyle?, _ type: String) -> Self {
        guard let style else { return Self(.invalidParameter, "'\(type)' needs 'style: indexed' or 'style: brackets'") }
        let takes =
            style == .deep
            ? "a model or a dictionary"
            : style == .brackets || style == .indexed ? "an array" : "an array of single values"
        return Self(.invalidParameter, "style '\(style.rawValue)' is for \(takes), not '\(type)'")
    }

    static let styleUnderJSON = Self(.invalidParameter, "a field of a JSON object has no style")

    // MARK: Bodies and results

    static func bodyNotAllowed(_ method: Method) -> Self {
        Self(.invalidBody, "a \(method.rawValue) request cannot have a body")
    }

    static func invalidMediaType(_ text: String) -> Self {
        Self(.invalidHeader, "\(excerpt(text)) is not a content type: expected a form like \"text/csv\"")
    }

    static let twoBodies = Self(.invalidBody, "a request cannot have two bodies")
    static let bodyBesideParts = Self(
        .invalidBody, "a body cannot stand beside '@field' or '@file', which make up a body of their own")
    static let jsonAndMultipart = Self(.invalidBody, "a body cannot be both '@json' and '@multipart'")
    static let fileUnderJSON = Self(.invalidBody, "a '@file' is sent as multipart, so it cannot be under '@json'")
    static let encodedUpload = Self(.invalidBody, "an 'Upload' body is sent as it is, without 'form' or 'key:'")
    static let keyedForm = Self(.invalidBody, "'key:' wraps a JSON body, not a form")

    static let headResult = Self(
        .invalidResult, "a reply to HEAD has no body to decode; 'Response<Void>' gives its headers")
    static let webSocketResult = Self(.invalidResult, "a 'WS' route returns 'Socket<In, Out>'")
    static let socketNeedsWebSocket = Self(.invalidResult, "only a 'WS' route can return a 'Socket'")
}
