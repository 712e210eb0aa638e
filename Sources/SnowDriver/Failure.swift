import SnowSyntax

/// What a command's exit status means.
package enum ExitStatus: Int32, Sendable {
    case success = 0
    /// A spec has mistakes, or a check found what it looks for.
    case findings = 1
    /// Wrong usage, unreadable input or no specs.
    case failure = 2
}

/// Why a run could not do its work. It ends with `ExitStatus.failure`.
package struct Failure: Error {
    package let message: String
    /// Mistakes with a place, as in `snow.json`.
    package let diagnostics: [Diagnostic]

    package init(_ message: String, diagnostics: [Diagnostic] = []) {
        self.message = message
        self.diagnostics = diagnostics
    }
}
