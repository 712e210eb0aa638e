/// One token. The bytes between two tokens are white space and comments.
package struct Token: Sendable {
    package enum Kind: Sendable {
        /// Keywords too: only the parser knows where a word counts as one.
        case identifier
        case number, string
        /// The literal text of a route's path, between its placeholders.
        case pathText
        case leftBrace, rightBrace, leftParenthesis, rightParenthesis, leftBracket, rightBracket
        case leftAngle, rightAngle
        case at, colon, comma, semicolon, dot, ellipsis, halfOpenRange, equals, questionMark, arrow
        case unknown
        case endOfFile
    }

    package let kind: Kind
    package let span: Span
    /// Where the white space and comments before the token start.
    package let triviaStart: Int
    /// Whether a line break, or the start of the file, comes between the last token and this one.
    package let startsLine: Bool
}

package struct Comment: Sendable {
    package enum Kind: Sendable {
        case line, block, documentation
    }

    package let kind: Kind
    /// With the markers, without the line end.
    package let span: Span
    /// Whether it follows a token on the same line.
    package let isTrailing: Bool
}

/// The method of a route.
package enum Method: String, CaseIterable, Sendable {
    case get = "GET"
    case post = "POST"
    case put = "PUT"
    case delete = "DELETE"
    case patch = "PATCH"
    case connect = "CONNECT"
    case head = "HEAD"
    case options = "OPTIONS"
    case query = "QUERY"
    case trace = "TRACE"
    case webSocket = "WS"
}

/// The words with a meaning of their own, apart from the methods.
package enum Keywords {
    /// What starts a line that applies to its whole file.
    static let fileLines: [String] = ["import", "keys", "dates"]
    package static let declarations: [String] = DeclarationSyntax.Kind.allCases.map(\.rawValue) + fileLines
    package static let members: [String] = ["const", "func"]
    package static let literals: [String] = ["true", "false", "nil"]
}
