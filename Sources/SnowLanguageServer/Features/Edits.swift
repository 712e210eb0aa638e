import SnowAnalysis
import SnowJSON
import SnowLint
import SnowSyntax

/// Edits in one file, in source order.
struct FileEdits {
    let source: Source
    let edits: [Fix.Edit]

    /// The file as it would be afterwards.
    var result: SourceFile { SourceFile(path: source.file.path, text: source.file.text(applying: edits)) }
}

func workspaceEdit(_ files: [FileEdits]) -> JSONValue {
    let changes = files.map { JSONValue.Member($0.source.id.uri, .array($0.edits.map($0.source.textEdit))) }
    return .object(["changes": JSONValue(.object(changes))])
}

extension Source {
    /// One edit of the whole lines that differ from `text`, so that cursors and marks outside them stay put.
    func edits(toBecome text: String) -> [Fix.Edit] {
        let new = SourceFile(path: file.path, text: text)
        guard new.bytes != file.bytes else { return [] }
        func start(ofLine index: Int, in file: SourceFile) -> Int {
            index < file.lineStarts.count ? file.lineStarts[index] : file.bytes.count
        }
        func line(_ index: Int, of file: SourceFile) -> ArraySlice<UInt8> {
            file.bytes[start(ofLine: index, in: file)..<start(ofLine: index + 1, in: file)]
        }
        var (first, oldEnd, newEnd) = (0, file.lineStarts.count, new.lineStarts.count)
        while first < min(oldEnd, newEnd), line(first, of: file) == line(first, of: new) { first += 1 }
        while first < min(oldEnd, newEnd), line(oldEnd - 1, of: file) == line(newEnd - 1, of: new) {
            (oldEnd, newEnd) = (oldEnd - 1, newEnd - 1)
        }
        let replacement = new.text(Span(start(ofLine: first, in: new), start(ofLine: newEnd, in: new)))
        return [Fix.Edit(Span(start(ofLine: first, in: file), start(ofLine: oldEnd, in: file)), replacement)]
    }
}
