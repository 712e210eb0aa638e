/// The kinds of mistake that stop a build. Users' scripts match the raw values, so they never change.
package enum ErrorID: String, CaseIterable, Sendable {
    case unreadableFile = "unreadable-file"
    case invalidEncoding = "invalid-encoding"
    case limitExceeded = "limit-exceeded"
    case syntax = "syntax"
    case wrongSpelling = "wrong-spelling"
    case invalidLiteral = "invalid-literal"
    case invalidPath = "invalid-path"

    case duplicateName = "duplicate-name"
    case duplicateKey = "duplicate-key"
    case reservedName = "reserved-name"
    case unknownType = "unknown-type"
    case ambiguousType = "ambiguous-type"
    case invalidImport = "invalid-import"
    case invalidType = "invalid-type"
    case cycle = "cycle"
    case invalidDeclaration = "invalid-declaration"

    case unknownAttribute = "unknown-attribute"
    case misplacedAttribute = "misplaced-attribute"
    case duplicateAttribute = "duplicate-attribute"
    case invalidArgument = "invalid-argument"

    case typeMismatch = "type-mismatch"
    case outOfRange = "out-of-range"
    case malformedValue = "malformed-value"
    case unknownCase = "unknown-case"

    case unboundPlaceholder = "unbound-placeholder"
    case parameterRole = "parameter-role"
    case invalidParameter = "invalid-parameter"
    case invalidBody = "invalid-body"
    case invalidResult = "invalid-result"
    case invalidPages = "invalid-pages"
    case invalidHeader = "invalid-header"
    case invalidURL = "invalid-url"
    case unsafeRetry = "unsafe-retry"
    case overlappingStatuses = "overlapping-statuses"

    case invalidConfiguration = "invalid-configuration"
}

/// An entry of the message catalogue, worded like swiftc's: lower case, quoted code, no full stop.
package struct ErrorMessage: Error, Sendable {
    package let id: ErrorID
    package let text: String

    package init(_ id: ErrorID, _ text: String) {
        self.id = id
        self.text = text
    }
}
