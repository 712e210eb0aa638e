import SnowSyntax

/// What `snow explain` says about an error of the parser or the checker. It lives here to keep the build tool small.
package struct ErrorGuide: Sendable {
    /// One sentence.
    package let summary: String
    /// One paragraph of Markdown.
    package let details: String
    /// A whole spec with this error and no other, unless the error is not in a spec's text.
    package var bad: String?
    /// The same spec, mended.
    package var good: String?
}

extension ErrorID {
    package var guide: ErrorGuide {
        switch self {
        case .unreadableFile: .unreadableFile
        case .invalidEncoding: .invalidEncoding
        case .limitExceeded: .limitExceeded
        case .syntax: .syntax
        case .wrongSpelling: .wrongSpelling
        case .invalidLiteral: .invalidLiteral
        case .invalidPath: .invalidPath
        case .duplicateName: .duplicateName
        case .duplicateKey: .duplicateKey
        case .reservedName: .reservedName
        case .unknownType: .unknownType
        case .ambiguousType: .ambiguousType
        case .invalidImport: .invalidImport
        case .invalidType: .invalidType
        case .cycle: .cycle
        case .invalidDeclaration: .invalidDeclaration
        case .unknownAttribute: .unknownAttribute
        case .misplacedAttribute: .misplacedAttribute
        case .duplicateAttribute: .duplicateAttribute
        case .invalidArgument: .invalidArgument
        case .typeMismatch: .typeMismatch
        case .outOfRange: .outOfRange
        case .malformedValue: .malformedValue
        case .unknownCase: .unknownCase
        case .unboundPlaceholder: .unboundPlaceholder
        case .parameterRole: .parameterRole
        case .invalidParameter: .invalidParameter
        case .invalidBody: .invalidBody
        case .invalidResult: .invalidResult
        case .invalidPages: .invalidPages
        case .invalidHeader: .invalidHeader
        case .invalidURL: .invalidURL
        case .unsafeRetry: .unsafeRetry
        case .overlappingStatuses: .overlappingStatuses
        case .invalidConfiguration: .invalidConfiguration
        }
    }
}
