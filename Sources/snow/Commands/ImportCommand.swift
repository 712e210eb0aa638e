import SnowDriver
import SnowOpenAPI
import SnowSyntax

extension Command {
    static let importDocument = Command(
        name: "import", usage: ["FILE --output DIR [--infer] [--tag TAG]... [--operation ID]... [OPTIONS]"],
        summary: "Write specs for an OpenAPI or Swagger document.",
        options: [
            Option(name: "output", value: "DIR", help: "the folder for the .snow files"),
            Option(name: "infer", help: "give better types and names than the document spells out"),
            Option(name: "mockable", help: "mark every service @mockable"),
            Option(name: "scheme", value: "NAME", help: "use this security scheme wherever an operation accepts it"),
            Option(name: "tag", value: "TAG", isRepeatable: true, help: "take the operations with this tag"),
            Option(
                name: "operation", value: "ID", isRepeatable: true,
                help: "take this operation, by its id or as 'GET /pets'"),
            Option(name: "force", help: "replace files that exist in DIR"),
        ],
        details: """
            FILE is OpenAPI 3.0 to 3.2, or Swagger 2.0, in JSON or YAML. References may lead into neighbouring files,
            never to the network. With --tag or --operation, only the types that those operations need are written.
            What a spec cannot say exactly gets a looser type, and a warning at its line in the document.

            exit status: 0 done, with or without warnings; 2 wrong usage, an unreadable document or files in the way
            """,
        run: runImport)
}

/// Bytes in one document. The largest public ones have a few dozen MiB.
private let documentLimit = 256 * 1024 * 1024

private func readDocument(_ path: String) throws(Failure) -> [UInt8] {
    let bytes = try FileSystem.read(path, limit: documentLimit)
    guard bytes.count <= documentLimit else { throw Failure("'\(path)' is larger than \(documentLimit >> 20) MiB") }
    return bytes
}

private func runImport(_ arguments: Arguments) throws(Failure) -> ExitStatus {
    guard arguments.operands.count == 1, let path = arguments.operands.first else {
        throw arguments.misuse("expected the path of one OpenAPI document")
    }
    guard let folder = arguments.value("output") else { throw arguments.misuse("expected '--output DIR'") }
    if path.hasPrefix("http://") || path.hasPrefix("https://") {
        throw Failure("the import never reads the network: download '\(path)' first")
    }
    let file = SourceFile(path: path, contents: try readDocument(path))
    let selection = ImportedSpec.Selection(tags: arguments.all("tag"), operations: arguments.all("operation"))
    let options = ImportedSpec.Options(
        infers: arguments.has("infer"), isMockable: arguments.has("mockable"), scheme: arguments.value("scheme"))
    let spec: ImportedSpec
    do {
        // A reference to a pipe or a device could block for ever.
        spec = try ImportedSpec(importing: file, selection: selection, options: options) {
            FileSystem.kind(of: $0) == .file ? try? readDocument($0) : nil
        }
    } catch {
        throw Failure("cannot import '\(path)'", diagnostics: [error.diagnostic])
    }

    let outputs = spec.files.map { (path: Path.join(folder, $0.name), bytes: Array($0.text.utf8)) }
    let existing = outputs.map(\.path).filter { FileSystem.kind(of: $0) != nil }
    if let first = existing.first, !arguments.has("force") {
        let subject = existing.count == 1 ? "'\(first)' exists" : "'\(first)' and \(existing.count - 1) more exist"
        throw Failure("\(subject), so nothing was written; '--force' replaces files")
    }
    try FileSystem.createFolder(folder)
    try FileSystem.replace(outputs)

    Console.errors.write(DiagnosticPrinter(usesColour: Console.errors.showsColour).text(spec.warnings))
    if !spec.missedGains.isEmpty {
        let gains = spec.missedGains.map { counted($0.count, $0.noun) }.joined(separator: ", ")
        Console.errors.write("note: '--infer' would add \(gains)\n")
    }
    Console.output.write(summary(of: spec, in: folder))
    return .success
}

private func summary(of spec: ImportedSpec, in folder: String) -> String {
    let contents = "\(counted(spec.operationCount, "operation")) and \(counted(spec.typeCount, "type"))"
    let kinds = ImportWarning.allCases.compactMap { kind -> String? in
        let count = spec.warnings.count { $0.id == kind.rawValue }
        return count == 0 ? nil : "\(count) \(kind.rawValue)"
    }
    let warnings =
        counted(spec.warnings.count, "warning") + (kinds.isEmpty ? "" : " (\(kinds.joined(separator: ", ")))")
    return
        "imported \(contents) into \(counted(spec.files.count, "file")) in '\(DiagnosticPrinter.visible(folder))'; \(warnings)\n"
}
