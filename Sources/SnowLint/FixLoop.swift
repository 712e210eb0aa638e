import SnowAnalysis
import SnowSyntax

/// Applies safe fixes, then looks again, until none is left: one fix often uncovers the next.
package struct FixLoop {
    /// Far more than real files need. It only stops two fixes that undo each other.
    private static let roundLimit = 100

    /// In the order given. A file that no fix touched is the same object as before.
    package private(set) var files: [SourceFile]
    /// What remains, located in `files`.
    package private(set) var diagnostics: [Diagnostic]
    package private(set) var fixCount = 0

    package init(files: [SourceFile], diagnose: ([SourceFile]) -> [Diagnostic]) {
        self.files = files
        diagnostics = diagnose(files)
        for _ in 0..<Self.roundLimit {
            let countBefore = fixCount
            let byFile = Dictionary(grouping: diagnostics, by: \.location.file)
            self.files = self.files.map { apply(byFile[$0, default: []].compactMap(\.fix), to: $0) }
            if fixCount == countBefore { return }
            diagnostics = diagnose(self.files)
        }
    }

    private mutating func apply(_ fixes: [Fix], to file: SourceFile) -> SourceFile {
        // Only the start of such a file was decoded, and writing that back would lose the rest.
        guard file.encodingError == nil else { return file }
        let safeFixes = fixes.filter { $0.isSafe && !$0.edits.isEmpty }.map { $0.edits(for: file) }
        var chosen: [Fix.Edit] = []
        for edits in safeFixes.sorted(by: { $0[0].span.start < $1[0].span.start }) {
            // A fix that touches the one before it waits for the next round, when its meaning is known again.
            if let last = chosen.last, edits[0].span.start <= last.span.end { continue }
            chosen += edits
            fixCount += 1
        }
        guard !chosen.isEmpty else { return file }
        return SourceFile(path: file.path, contents: file.encoding.encode(file.text(applying: chosen)))
    }
}
