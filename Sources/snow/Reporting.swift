import SnowDriver
import SnowReport
import SnowSyntax

extension Command.Option {
    static let format = Command.Option(
        name: "format", value: "FORMAT",
        help: "\(Report.Format.allCases.map(\.rawValue).joined(separator: ", ")); the default is text")
}

extension Arguments {
    /// The value of an option that takes one of a few words.
    func choice<Choice: CaseIterable & RawRepresentable<String>>(_ name: String) throws(Failure) -> Choice? {
        guard let word = value(name) else { return nil }
        if let choice = Choice(rawValue: word) { return choice }
        let words = Choice.allCases.map(\.rawValue)
        throw misuse(
            "'--\(name)' takes \(words.joined(separator: ", ")), not '\(word)'\(suggestion(for: word, among: words))")
    }

    func reportFormat() throws(Failure) -> Report.Format { try choice(Command.Option.format.name) ?? .text }
}

extension Console {
    /// Only the text format ends in `summary`, since programs read the others.
    func show(
        _ findings: [Report.Finding], of command: Command, in files: [SourceFile], as format: Report.Format,
        summary: String?
    ) {
        let report = Report(
            command: "snow \(command.name)", files: files, findings: findings,
            explanations: format == .sarif ? Reference.explanations : [])
        write(report.rendered(as: format, usesColour: showsColour))
        if format == .text, let summary { write(summary + "\n") }
    }
}

/// "1 file" or "2 files".
func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }
