/// A range of UTF-8 byte offsets in one file.
package struct Span: Hashable, Sendable {
    package var start: Int
    package var end: Int

    package init(_ start: Int, _ end: Int) {
        self.start = start
        self.end = end
    }

    /// The empty span at an offset.
    package init(at offset: Int) { self.init(offset, offset) }

    package func through(_ last: Span) -> Span { Span(start, last.end) }

    /// Whether a cursor at `offset` is inside the span or at one of its ends.
    package func touches(_ offset: Int) -> Bool { start <= offset && offset <= end }
}

/// A span together with its file.
package struct Location: Hashable, Sendable {
    package let file: SourceFile
    package let span: Span

    package init(_ file: SourceFile, _ span: Span) {
        self.file = file
        self.span = span
    }

    package var position: Position { file.position(of: span.start) }
}

/// A place as people count it: from 1, with columns in characters.
package struct Position: Hashable, Sendable {
    package let line: Int
    package let column: Int
}
