import SnowSemantics
import SnowSyntax

/// Builds one Swift file. Its extensions each write one kind of declaration.
final class SwiftWriter {
    let api: API
    let names: TypeNames
    let secretKeys: SecretKeys
    let options: SwiftBackend.Options
    /// The access modifier with its space, or nothing.
    let access: String
    let qualifiesTypes: Bool
    /// The type whose body is being written.
    var scope: TypeID?
    var imports = ImportList()

    private let body = Code.Buffer()
    // Every line reads these, and no access to them spans a call.
    @exclusivity(unchecked) private var margin = "\n"
    @exclusivity(unchecked) private var isAtBlockStart = false

    init(
        _ api: API, _ names: TypeNames, _ secretKeys: SecretKeys, _ options: SwiftBackend.Options,
        qualifiesTypes: Bool = true
    ) {
        self.api = api
        self.names = names
        self.secretKeys = secretKeys
        self.options = options
        self.qualifiesTypes = qualifiesTypes
        access = options.access == .internal ? "" : options.access.rawValue + " "
    }

    func line(_ code: Code) {
        body.appendInterpolation(margin)
        body.appendInterpolation(code)
        isAtBlockStart = false
    }

    /// Separates two declarations.
    func blankLine() {
        if !isAtBlockStart { body.appendLiteral("\n") }
        isAtBlockStart = true
    }

    /// `opening` follows the brace, as the parameters of a closure do.
    func block(_ header: Code, opening: String? = nil, _ contents: () -> Void) {
        line(header)
        body.appendLiteral(" {")
        if let opening { body.appendInterpolation(opening) }
        let (outer, length) = (margin, body.count)
        margin += "    "
        isAtBlockStart = true
        contents()
        margin = outer
        if body.count > length { body.appendInterpolation(margin) }
        body.appendLiteral("}")
        isAtBlockStart = false
    }

    func document(_ lines: [String]) {
        guard !lines.isEmpty else { return }
        for text in lines {
            let visible = String.UnicodeScalarView(
                text.unicodeScalars.map { $0 != "\t" && StringLiteral.isInvisible($0) ? " " : $0 })
            line(text.isEmpty ? "///" : "/// \(String(visible))")
        }
    }

    func deprecate(_ symbol: Symbol) {
        guard let reason = symbol.deprecation else { return }
        line(
            reason.isEmpty
                ? "@available(*, deprecated)" : "@available(*, deprecated, message: \(StringLiteral.quoted(reason)))")
    }

    func finish() -> [UInt8] {
        guard body.count > 0 else { return Array(SwiftBackend.header.utf8) }
        let lines = imports.text(options: options).dropLast()
        let head = "\(SwiftBackend.header)// swift-format-ignore-file\n// swiftlint:disable all\n\n\(lines)"
        body.appendLiteral("\n")
        return body.bytes(after: Array(head.utf8))
    }
}

/// `name` as an identifier, in back-ticks if it could be read as a keyword.
func identifier(_ name: String) -> String { keywords.contains(name) ? "`\(name)`" : name }

/// An identifier as a label in a call, where swiftc warns about back-ticks that are not needed.
func callLabel(_ label: String) -> String {
    label.utf8.first == ASCII.backtick && label != "`inout`" ? String(label.dropFirst().dropLast()) : label
}

/// Swift's reserved words, and the contextual ones that can start a type, a parameter or an expression.
private let keywords: Set<String> = [
    "associatedtype", "class", "deinit", "enum", "extension", "fileprivate", "func", "import", "init", "inout",
    "internal", "let", "operator", "precedencegroup", "private", "protocol", "public", "rethrows", "static", "struct",
    "subscript", "typealias", "var", "break", "case", "catch", "continue", "default", "defer", "do", "else",
    "fallthrough", "for", "guard", "if", "in", "repeat", "return", "throw", "switch", "where", "while", "Any", "as",
    "await", "false", "is", "nil", "self", "Self", "super", "throws", "true", "try", "Type", "Protocol", "any", "some",
    "each", "async", "borrowing", "consuming", "sending", "isolated", "nonisolated", "unsafe", "__owned", "__shared",
    "_const", "__FILE__", "__LINE__", "__COLUMN__", "__FUNCTION__", "__DSO_HANDLE__",
]
