import SnowAnalysis
import SnowDriver
import SnowLint
import SnowReport
import SnowSemantics
import SnowSyntax

extension Command {
    static let lint = Command(
        name: "lint",
        usage: [
            "PATHS [--strict] [--fix] [--format FORMAT]", "--package [PATHS] [--strict] [--fix] [--format FORMAT]",
        ],
        summary: "Report the mistakes in specs, and what the lint rules find.",
        options: [
            Option(name: "strict", help: "fail on warnings too"),
            Option(name: "fix", help: "apply the safe fixes, then report what remains"), .package, .format, .config,
            .pluginTargets,
        ],
        details: """
            PATHS are .snow files, or folders that are searched recursively; together they form one namespace.
            'snow explain ID' describes a finding. snow.json sets a rule's severity: {"lint": {"ID": "error|warning|off"}}

            exit status: 0 clean, 1 errors (or warnings, with --strict), 2 wrong usage, unreadable input or no specs
            """,
        run: runLint)
}

private func runLint(_ arguments: Arguments) throws(Failure) -> ExitStatus {
    let format = try arguments.reportFormat()
    let (targets, others) = try arguments.targets()
    let coversPackage = arguments.has(Command.Option.package.name)
    var configurations = targets.map(\.specs.configuration)
    if coversPackage, let path = arguments.value(Command.Option.config.name) {
        let shared = try SpecSet(files: [], configurationFile: SpecSet.readSource(path)).configuration
        configurations = targets.map { _ in shared }
    }
    for configuration in configurations {
        let unknownRules = configuration.lint.compactMap { Linter.unknownRule($0.id, at: $0.location) }
        guard unknownRules.isEmpty else {
            throw Failure("\(Configuration.fileName) has mistakes", diagnostics: unknownRules)
        }
    }

    let originals = targets.flatMap(\.specs.files)
    var latest: [CheckedSpecs] = []
    func diagnose(_ files: [SourceFile]) -> [Diagnostic] {
        let edited = Dictionary(uniqueKeysWithValues: zip(originals, files).filter { $0 !== $1 }).mapValues(
            SyntaxTree.init)
        latest = (targets + others).map { CheckedSpecs(ModuleGraph($0.module.replacing(edited))) }
        // A target with errors may use a shared type in any way.
        let apis = latest.compactMap(\.api)
        let importers = coversPackage && apis.count == latest.count ? ImporterUsage(apis) : nil
        return zip(configurations, latest).flatMap { configuration, checked in
            let severities = Dictionary(uniqueKeysWithValues: configuration.lint.map { ($0.id, $0.severity) })
            return Linter(severities: severities, access: configuration.swift.access, importers: importers)
                .diagnostics(in: checked)
        }
    }

    var files = originals
    let diagnostics: [Diagnostic]
    if arguments.has("fix") {
        let fixed = FixLoop(files: files, diagnose: diagnose)
        let changed = zip(files, fixed.files).filter { $0 !== $1 }.map(\.1)
        try rewriteSpecs(changed.map { ($0, $0.text) }, among: files)
        if !changed.isEmpty {
            Console.errors.write("fixed \(counted(fixed.fixCount, "finding")) in \(counted(changed.count, "file"))\n")
        }
        (files, diagnostics) = (fixed.files, fixed.diagnostics)
    } else {
        diagnostics = diagnose(files)
    }

    let fixable = diagnostics.count { $0.fix?.isSafe == true }
    let summary = DiagnosticPrinter.summary(diagnostics).map { fixable > 0 ? "\($0); --fix mends \(fixable)" : $0 }
    try Console.output.show(diagnostics.map { Report.Finding($0) }, of: .lint, in: files, as: format, summary: summary)
    let fails = diagnostics.hasErrors || arguments.has("strict") && !diagnostics.isEmpty
    Console.exit(fails ? .findings : .success, withoutFreeing: latest)
}
