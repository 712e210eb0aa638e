// The tool that SnowPlugin runs. Every user compiles it, so it links nothing but the compiler.
import SnowDriver

func generate(_ arguments: [String]) throws(Failure) -> ExitStatus {
    guard arguments.count >= 3, let shards = Int(arguments[1]), (1...1024).contains(shards) else {
        throw Failure("usage: snow-generate OUTPUT_FOLDER SHARD_COUNT FILE... (people use 'snow generate')")
    }
    let files = arguments.dropFirst(2)
    let specs = try SpecSet(
        specs: files.filter { $0.hasSuffix(SpecSet.fileExtension) },
        configurationPath: files.first { Path.name(of: $0) == Configuration.fileName })
    let checked = specs.check()
    guard let api = checked.api else {
        Console.errors.write(DiagnosticPrinter.lines(checked.diagnostics))
        return .findings
    }
    try GeneratedFiles(api, of: specs, layout: .shards(shards)).write(to: arguments[0])
    Console.exit(.success, withoutFreeing: checked)
}

do {
    Console.exit(try generate(Array(CommandLine.arguments.dropFirst())))
} catch {
    Console.errors.write(
        error.diagnostics.isEmpty ? "error: \(error.message)\n" : DiagnosticPrinter.lines(error.diagnostics))
    Console.exit(.failure)
}
