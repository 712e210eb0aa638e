import SnowDriver
import SnowSyntax

/// One verb of the command line. Parsing and `--help` both read this description.
struct Command: Sendable {
    struct Option: Sendable {
        /// Without the dashes.
        let name: String
        /// What `--help` calls its value; `nil` for a flag.
        var value: String?
        var isRepeatable = false
        let help: String

        static let config = Option(name: "config", value: "FILE", help: "use this snow.json, not the nearest one")
    }

    let name: String
    /// What follows the name, one line for each form.
    let usage: [String]
    let summary: String
    var options: [Option] = []
    /// The end of `--help`, such as the meaning of the exit status.
    var details = ""
    let run: @Sendable (Arguments) throws(Failure) -> ExitStatus

    var help: String {
        let forms = usage.map { "snow \(name) \($0)" }.joined(separator: "\n       ")
        let rows = options.map { ("--\($0.name) \($0.value ?? "")", $0.help) } + [("--help", "show this text")]
        return "\(summary)\n\nusage: \(forms)\n\noptions:\n\(table(rows))\(details.isEmpty ? "" : "\n\(details)\n")"
    }
}

func table(_ rows: [(String, String)]) -> String {
    let width = rows.map(\.0.count).max() ?? 0
    return rows.map { "  \($0)\(String(repeating: " ", count: width - $0.count))  \($1)\n" }.joined()
}

/// "; did you mean …?", or nothing.
func suggestion(for word: String, among candidates: [String]) -> String {
    nearestName(to: word, among: candidates).map { "; did you mean '\($0)'?" } ?? ""
}

/// The words after a command's name.
struct Arguments {
    private let command: Command
    private(set) var operands: [String] = []
    private var values: [String: [String]] = [:]

    init(_ words: ArraySlice<String>, for command: Command) throws(Failure) {
        self.command = command
        var rest = words
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                return
            }
            guard word.hasPrefix("-"), word != "-" else {
                operands.append(word)
                continue
            }
            let spelled = String(word.prefix { $0 != "=" })
            guard let option = command.options.first(where: { "--" + $0.name == spelled }) else {
                throw misuse(
                    "unknown option '\(spelled)'\(suggestion(for: spelled, among: command.options.map { "--" + $0.name }))"
                )
            }
            var value = spelled == word ? nil : String(word.dropFirst(spelled.count + 1))
            if let placeholder = option.value {
                if value == nil, rest.first?.hasPrefix("--") == false { value = rest.popFirst() }
                guard value?.isEmpty == false else { throw misuse("'\(spelled)' needs a value: \(placeholder)") }
                guard values[option.name] == nil || option.isRepeatable else {
                    throw misuse("'\(spelled)' is given twice")
                }
            } else if value != nil {
                throw misuse("'\(spelled)' takes no value")
            }
            values[option.name, default: []].append(value ?? "")
        }
    }

    func has(_ name: String) -> Bool { values[name] != nil }

    func value(_ name: String) -> String? { values[name]?.first }

    func all(_ name: String) -> [String] { values[name] ?? [] }

    func misuse(_ problem: String) -> Failure { Failure("\(problem) (see 'snow \(command.name) --help')") }

    /// The specs that the operands name, with `--config` or their own `snow.json`.
    func specs() throws(Failure) -> SpecSet {
        guard !operands.isEmpty else { throw misuse("expected the paths of .snow files, or of folders that hold them") }
        return try SpecSet(paths: operands, configurationPath: value(Command.Option.config.name))
    }
}

extension Console {
    /// Prints diagnostics for a person, with their count.
    func show(_ diagnostics: [Diagnostic]) {
        write(DiagnosticPrinter(usesColour: showsColour).text(diagnostics))
        if let summary = DiagnosticPrinter.summary(diagnostics) { write(summary + "\n") }
    }
}
