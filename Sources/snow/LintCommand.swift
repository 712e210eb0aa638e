import SnowDriver

extension Command {
    static let lint = Command(
        name: "lint", usage: ["PATHS"], summary: "Report the mistakes in specs.", options: [.config],
        details: "exit status: 0 clean, 1 mistakes in a spec, 2 wrong usage, unreadable input or no specs", run: runLint
    )
}

private func runLint(_ arguments: Arguments) throws(Failure) -> ExitStatus {
    let diagnostics = try arguments.specs().check().diagnostics
    Console.output.show(diagnostics)
    return diagnostics.isEmpty ? .success : .findings
}
