/// A finding of the parser, the checker, a lint rule or the diff.
package struct Diagnostic: Sendable {
    package enum Severity: String, Sendable {
        case error, warning, note
    }

    package struct Note: Sendable {
        package let message: String
        package let location: Location?

        package init(_ message: String, at location: Location? = nil) {
            self.message = message
            self.location = location
        }
    }

    /// Stable and in kebab case.
    package let id: String
    package var severity: Severity
    package let message: String
    package let location: Location
    package var notes: [Note]
    package var fix: Fix?

    package init(
        id: String, severity: Severity, message: String, at location: Location, notes: [Note] = [], fix: Fix? = nil
    ) {
        self.id = id
        self.severity = severity
        self.message = message
        self.location = location
        self.notes = notes
        self.fix = fix
    }

    package init(_ message: ErrorMessage, at location: Location, notes: [Note] = [], fix: Fix? = nil) {
        self.init(
            id: message.id.rawValue, severity: .error, message: message.text, at: location, notes: notes, fix: fix)
    }
}

extension [Diagnostic] {
    package var hasErrors: Bool { contains { $0.severity == .error } }

    /// By file, then by offset; findings at one place keep their order.
    package func inSourceOrder() -> [Diagnostic] {
        sorted { first, second in
            let (a, b) = (first.location, second.location)
            return a.file === b.file ? a.span.start < b.span.start : a.file.path < b.file.path
        }
    }
}

/// Edits, in the file of their diagnostic, that mend it.
package struct Fix: Sendable {
    package struct Edit: Sendable {
        package let span: Span
        package let replacement: String

        package init(_ span: Span, _ replacement: String) {
            self.span = span
            self.replacement = replacement
        }
    }

    package let message: String
    /// They do not overlap.
    package let edits: [Edit]
    /// Whether it only respells what the author clearly meant, so that a tool may apply it unasked.
    package let isSafe: Bool

    package init(_ message: String, edits: [Edit], isSafe: Bool) {
        self.message = message
        self.edits = edits
        self.isSafe = isSafe
    }

    package static func replace(_ span: Span, with text: String, isSafe: Bool = true) -> Fix {
        Fix("write '\(text)'", edits: [Edit(span, text)], isSafe: isSafe)
    }

    package static func insert(_ text: String, at offset: Int, isSafe: Bool = true) -> Fix {
        Fix("insert '\(text)'", edits: [Edit(Span(at: offset), text)], isSafe: isSafe)
    }

    package static func remove(_ span: Span, called name: String, isSafe: Bool = true) -> Fix {
        Fix("remove \(name)", edits: [Edit(span, "")], isSafe: isSafe)
    }
}
