import SnowDriver
import SnowJSON
import SnowOpenAPI

extension Command {
    static let exportDocument = Command(
        name: "export", usage: ["PATHS [--title TEXT] [--api-version TEXT]"],
        summary: "Print specs as an OpenAPI 3.1 document.",
        options: [
            Option(name: "title", value: "TEXT", help: "the document's title; by default, the services' names"),
            Option(name: "api-version", value: "TEXT", help: "the API's version; by default, 1.0.0"),
            .config,
        ],
        details: """
            The document goes to standard output, as JSON. What OpenAPI cannot say is in 'x-snow-' keys, which
            'snow import' reads back.

            exit status: 0 done, 1 mistakes in a spec, 2 wrong usage, unreadable input or no specs
            """,
        run: runExport)
}

private func runExport(_ arguments: Arguments) throws(Failure) -> ExitStatus {
    let checked = try arguments.specs().check()
    guard let api = checked.api else {
        Console.errors.show(checked.diagnostics)
        return .findings
    }
    let document = api.openAPIDocument(title: arguments.value("title"), version: arguments.value("api-version"))
    guard FileSystem.write(Array((document.text(indented: true) + "\n").utf8), to: Console.output.rawValue) else {
        throw Failure("cannot write the whole document to standard output")
    }
    return .success
}
