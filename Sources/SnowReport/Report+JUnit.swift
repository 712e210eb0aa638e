import SnowSyntax

extension Report {
    /// One test case for each finding, and one that passes for each file without any: CI services refuse an empty report.
    var junit: String {
        let diagnostics = findings.map(\.diagnostic)
        let filesWithFindings = Set(diagnostics.map(\.location.file))
        let passes = files.filter { !filesWithFindings.contains($0) }.map { file in
            let path = escape(relativePath(of: file))
            return "    <testcase name=\"\(path)\" classname=\"\(path)\" file=\"\(path)\"/>\n"
        }
        let counts =
            "tests=\"\(diagnostics.count + passes.count)\" failures=\"\(diagnostics.count { $0.severity != .note })\""
        return """
            <?xml version="1.0" encoding="UTF-8"?>
            <testsuites name="\(command)" \(counts) errors="0">
              <testsuite name="\(command)" \(counts) errors="0">
            \((diagnostics.map(testCase) + passes).joined())  </testsuite>
            </testsuites>

            """
    }

    private func testCase(_ diagnostic: Diagnostic) -> String {
        let (path, place) = (escape(relativePath(of: diagnostic.location.file)), escape(place(of: diagnostic.location)))
        let text = "\(place): \(lines(of: diagnostic).map(escape).joined(separator: "\n"))"
        let outcome =
            diagnostic.severity == .note
            ? "<system-out>\(text)</system-out>"
            : "<failure type=\"\(diagnostic.severity.rawValue)\" message=\"\(escape(diagnostic.message))\">\(text)</failure>"
        return """
                <testcase name="\(diagnostic.id) at \(place)" classname="\(path)" file="\(path)" \
            line="\(diagnostic.location.position.line)">
                  \(outcome)
                </testcase>

            """
    }

    /// For both attributes and text. XML 1.0 has no way at all to write most control characters.
    private func escape(_ text: String) -> String {
        var result = ""
        for scalar in text.unicodeScalars {
            switch scalar {
            case "&": result += "&amp;"
            case "<": result += "&lt;"
            case ">": result += "&gt;"
            case "\"": result += "&quot;"
            case "\t", "\n", "\r": result += "&#\(scalar.value);"
            case "\0"..<" ", "\u{FFFE}", "\u{FFFF}": result += "\u{FFFD}"
            default: result.unicodeScalars.append(scalar)
            }
        }
        return result
    }
}
