import SnowSyntax

extension Report {
    /// Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request.
    var githubCommands: String {
        findings.map(\.diagnostic).map { diagnostic in
            let (start, end) = (diagnostic.location.position, diagnostic.location.endPosition)
            var properties = "file=\(escape(relativePath(of: diagnostic.location.file), alsoEscaping: ":,"))"
            properties += ",line=\(start.line),endLine=\(end.line)"
            // GitHub takes columns only within one line, and counts the last one in.
            if start.line == end.line {
                properties += ",col=\(start.column),endColumn=\(max(start.column, end.column - 1))"
            }
            let level = diagnostic.severity == .note ? "notice" : diagnostic.severity.rawValue
            return
                "::\(level) \(properties),title=\(diagnostic.id)::\(escape(lines(of: diagnostic).joined(separator: "\n")))\n"
        }.joined()
    }

    /// A raw line break would let a spec's text issue a command of its own.
    private func escape(_ text: String, alsoEscaping separators: String = "") -> String {
        var result = ""
        for scalar in text.unicodeScalars {
            if "%\r\n".unicodeScalars.contains(scalar) || separators.unicodeScalars.contains(scalar) {
                result += "%" + ASCII.hex(scalar.value, width: 2)
            } else {
                result.unicodeScalars.append(StringLiteral.isInvisible(scalar) ? "\u{FFFD}" : scalar)
            }
        }
        return result
    }
}
