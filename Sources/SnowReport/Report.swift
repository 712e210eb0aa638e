import SnowDriver
import SnowSyntax

/// What one run of `snow lint` or `snow diff` found.
package struct Report {
    package enum Format: String, CaseIterable, Sendable {
        case text, xcode, json, github, sarif, junit
    }

    package struct Finding {
        let diagnostic: Diagnostic
        let breaks: [String]?
        let isAccepted: Bool

        /// `breaks` is for a change: `wire`, `source`, both or neither.
        package init(_ diagnostic: Diagnostic, breaks: [String]? = nil, isAccepted: Bool = false) {
            self.diagnostic = diagnostic
            self.breaks = breaks
            self.isAccepted = isAccepted
        }
    }

    /// `snow lint` or `snow diff`
    let command: String
    /// Every spec that was looked at.
    let files: [SourceFile]
    let findings: [Finding]
    let explanations: [Explanation]
    /// With a final slash.
    private let workingFolder = Path.absolute("")

    package init(command: String, files: [SourceFile], findings: [Finding], explanations: [Explanation]) {
        self.command = command
        self.files = files
        self.findings = findings
        self.explanations = explanations
    }

    package func rendered(as format: Format, usesColour: Bool = false) -> String {
        switch format {
        case .text: DiagnosticPrinter(usesColour: usesColour).text(printed)
        case .xcode: DiagnosticPrinter.lines(printed)
        case .json: json.text(indented: true) + "\n"
        case .github: githubCommands
        case .sarif: sarif.text(indented: true) + "\n"
        case .junit: junit
        }
    }

    /// The printer stops at its limit, so past that the errors go first.
    private var printed: [Diagnostic] {
        let all = findings.map(\.diagnostic)
        guard all.count > Limits.diagnostics else { return all }
        return all.filter { $0.severity == .error } + all.filter { $0.severity != .error }
    }

    /// From the working folder if the file is below it, since CI services match paths from the root of the checkout.
    func relativePath(of file: SourceFile) -> String {
        let path = pathBelowWorkingFolder(file.path) ?? file.path
        let root = path.utf8.first == ASCII.slash ? "/" : ""
        return root + Path.components(of: path).filter { $0 != "." }.joined(separator: "/")
    }

    /// The working folder has no links in its path, so `path` is compared without its own, such as `/var` on macOS.
    /// A link that leads out of the working folder stays.
    private func pathBelowWorkingFolder(_ path: String) -> String? {
        var (start, rest) = (path, "")
        while let real = try? FileSystem.realPath(start) {
            let resolved = Path.join(real, "").utf8
            if resolved.starts(with: workingFolder.utf8) {
                return String(decoding: resolved.dropFirst(workingFolder.utf8.count), as: UTF8.self) + rest
            }
            if Path.parent(of: start) == start || Path.name(of: start) == ".." { break }
            (start, rest) = (Path.parent(of: start), Path.name(of: start) + "/" + rest)
        }
        return nil
    }

    /// The message and its notes, for formats that have one text for each finding.
    func lines(of diagnostic: Diagnostic) -> [String] {
        [diagnostic.message]
            + diagnostic.notes.map { note in "note: \(note.message)\(note.location.map { " (\(place(of: $0)))" } ?? "")"
            }
    }

    func place(of location: Location) -> String {
        "\(relativePath(of: location.file)):\(location.position.line):\(location.position.column)"
    }
}

extension Location {
    /// Just past the last character.
    var endPosition: Position { file.position(of: span.end) }
}
