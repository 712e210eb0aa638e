import SnowSyntax

extension Rule {
    static let invisibleCharacter = Rule(
        id: "invisible-character",
        summary: "A string or comment holds a character that cannot be seen.",
        details: """
            A zero-width space pasted into a key makes it another key, and a direction override makes a line read \
            differently from how it compiles. If the character is meant, write it in a string as an escape, such as \
            `\\u{200B}`.
            """,
        bad: """
            model User {
                @key("user\u{200B}_name") name: String
            }
            """,
        good: """
            model User {
                @key("user_name") name: String
            }
            """
    ) { context in
        for tree in context.trees where !tree.file.bytes.withUnsafeBufferPointer(ASCII.holdsAll) {
            let texts = tree.tokens.filter { $0.kind == .string || $0.kind == .pathText }.map(\.span)
            for span in texts + tree.comments.map(\.span) {
                var offset = span.start
                for scalar in tree.file.text(span).unicodeScalars {
                    defer { offset += UTF8.width(scalar) }
                    guard isHidden(scalar) else { continue }
                    context.report(
                        "this text holds the invisible character U+\(ASCII.hex(scalar.value, width: 4))",
                        at: Location(tree.file, Span(offset, offset + UTF8.width(scalar))))
                    break
                }
            }
        }
    }
}

/// Joiners and plain direction marks are left out, since emoji and many scripts need them.
private func isHidden(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0xAD, 0x200B, 0x2060, 0xFEFF, 0x202A...0x202E, 0x2066...0x2069: true
    default: false
    }
}
