extension ErrorMessage {
    static func invalidEncoding(_ problem: DecodedText.Problem) -> Self {
        let cause =
            switch problem {
            case .invalidUTF8(let byte):
                "byte 0x\(ASCII.hex(UInt32(byte), width: 2)) is not valid UTF-8 (is the file in Latin-1 or Windows-1252?)"
            case .invalidUTF16: "the file starts with a UTF-16 byte-order mark, but is not valid UTF-16 here"
            case .nul: "found a NUL byte (is the file binary, or UTF-16 without a byte-order mark?)"
            }
        return Self(.invalidEncoding, "\(cause); save it as UTF-8")
    }

    static let fileTooLarge = Self(.limitExceeded, "a spec may hold at most \(Limits.fileSize >> 20) MiB; split it")
    static let tooManySyntaxErrors = Self(
        .limitExceeded, "stopped reading this file after \(Limits.diagnostics) syntax errors")
    static let nestedTooDeeply = Self(.limitExceeded, "nested more than \(Limits.nesting) levels deep")

    static func expected(_ what: String, found: String) -> Self { Self(.syntax, "expected \(what), found \(found)") }

    static func unclosed(_ name: String) -> Self { Self(.syntax, "expected '}' to end '\(name)'") }

    static func misplaced(_ what: String, _ place: String) -> Self { Self(.syntax, "\(what) \(place)") }

    static let unterminatedComment = Self(.syntax, "unterminated '/*' comment")
    static let missingSeparator = Self(.syntax, "members on one line must be separated by ','")
    static let missingRoute = Self(.syntax, "expected a route, such as 'GET /posts', before 'func'")
    static let partialImport = Self(.syntax, "'import' names a whole module and nothing else, as in 'import Models'")
    static let detachedArguments = Self(.syntax, "an attribute's '(' must touch its name")

    static func spelled(_ wrong: String, as right: String) -> Self {
        Self(.wrongSpelling, "\(wrong) is written \(right) in a spec")
    }

    static func notWritten(_ words: String, because reason: String) -> Self {
        Self(.wrongSpelling, "\(words) is not written in a spec: \(reason)")
    }

    static let needlessConformance = notWritten(
        "a conformance", because: "it is not needed, since generated types conform by themselves")
    static let ownConformance = notWritten("a conformance", because: "add it with an extension in a Swift file")

    static func inheritance(from base: String) -> Self {
        notWritten(
            "inheritance",
            because:
                "the spread '...\(base)' in the body copies a model's fields, and a Swift extension adds a protocol")
    }

    /// `type` has its parentheses.
    static func typedThrows(_ type: String) -> Self {
        notWritten("'throws\(type)'", because: "'@error\(type)' before the route gives the type of an error reply")
    }

    static let severalValues = Self(
        .syntax, "a variant holds one type, as in 'name: Type'; declare a 'model' for labelled or several values")

    static let wrongQuotes = Self(.wrongSpelling, "a string is written between straight double quotes")

    static let unterminatedString = Self(.invalidLiteral, "unterminated string literal")
    static let interpolation = Self(.invalidLiteral, "a spec has no string interpolation; write '\\\\(' for the text")
    static let invalidEscape = Self(.invalidLiteral, "invalid escape sequence in string literal")
    static let multilineLayout = Self(
        .invalidLiteral, "the text of a multi-line string needs lines of its own, indented as far as the closing quotes"
    )

    static func invalidNumber(_ text: String) -> Self { Self(.invalidLiteral, "'\(text)' is not a valid number") }

    static let bracesInPath = Self(
        .wrongSpelling,
        "a placeholder is written '<name>' in a spec, with the name of a parameter; write '%7B' for a brace")
    static let callAsValue = Self(.syntax, "a default is a literal; a spec cannot call a function or an initializer")

    static func notAName(_ text: String, instead: String) -> Self {
        Self(.syntax, "\(text) is not a name; write one in camel case, and give the wire's spelling as \(instead)")
    }

    static let relativePath = Self(.invalidPath, "a path must start with '/'")
    static let absolutePath = Self(
        .invalidPath, "a route holds only the path; put the scheme and the host in '@url(\"…\")'")
}
