import SnowSyntax

extension SourceFile {
    /// `edits` are in source order, and do not overlap.
    package func text(applying edits: [Fix.Edit]) -> String {
        var result = ""
        var copied = 0
        for edit in edits {
            result += text(Span(copied, edit.span.start)) + edit.replacement
            copied = edit.span.end
        }
        return result + text(Span(copied, bytes.count))
    }

    /// How its first line ends, such as `\r\n`; `\n` if it has only one line.
    package var lineEnding: String { lineStarts.count > 1 ? text(Span(line(at: 0).end, lineStarts[1])) : "\n" }

    /// `edit` with each `\n` replaced by this file's line ending.
    package func adapting(_ edit: Fix.Edit) -> Fix.Edit {
        let ending = lineEnding
        guard ending != "\n" else { return edit }
        return Fix.Edit(edit.span, edit.replacement.map { $0 == "\n" ? ending : String($0) }.joined())
    }
}
