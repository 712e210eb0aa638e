import SnowJSON
import SnowSemantics
import SnowSyntax
import TestSupport
import XCTest

@testable import SnowLanguageServer

/// A client that talks to a server in this process, in whole frames, about the files of a scratch folder.
final class Editor {
    let folder: ScratchFolder
    private(set) var received: [JSONValue] = []
    private(set) var isServing = true
    private(set) var server: LanguageServer!
    private var reader = MessageReader()
    private var nextID = 0

    init(_ files: [String: String] = [:], capabilities: String? = "{}") throws {
        folder = try ScratchFolder(files)
        server = LanguageServer { [unowned self] text in
            for case .body(let body) in reader.frames(adding: Array(text.utf8)) {
                received.append((try? JSONValue(parsing: body)) ?? .string("not JSON"))
            }
        }
        guard let capabilities else { return }
        request("initialize", ["capabilities": try JSONValue(parsing: Array(capabilities.utf8))])
        notify("initialized", [:])
    }

    static func frame(_ body: String) -> String { "Content-Length: \(body.utf8.count)\r\n\r\n\(body)" }

    /// Returns what the server sent in answer.
    @discardableResult
    func send(raw text: String) -> [JSONValue] {
        let count = received.count
        isServing = server.receive(Array(text.utf8))
        return Array(received[count...])
    }

    /// Returns the whole response.
    @discardableResult
    func request(_ method: String, _ params: KeyValuePairs<String, JSONValue?>) -> JSONValue {
        nextID += 1
        return send(method, params, id: .int(nextID)).last { $0["id"]?.int == nextID } ?? .null
    }

    @discardableResult
    func notify(_ method: String, _ params: KeyValuePairs<String, JSONValue?>) -> [JSONValue] {
        send(method, params, id: nil)
    }

    private func send(_ method: String, _ params: KeyValuePairs<String, JSONValue?>, id: JSONValue?) -> [JSONValue] {
        let message = JSONValue.object([
            "jsonrpc": .string("2.0"), "id": id, "method": .string(method), "params": .object(params),
        ])
        return send(raw: Self.frame(message.text()))
    }

    /// `name` is a path in the folder, or a URI.
    func uri(_ name: String) -> String { name.contains(":") ? name : DocumentID(path: folder.path(of: name)).uri }

    func document(_ name: String) -> JSONValue { .object(["uri": .string(uri(name))]) }

    /// Opens the file with `text`, or with what is on disk.
    func open(_ name: String, _ text: String? = nil) throws {
        let item = JSONValue.object([
            "uri": .string(uri(name)), "version": .int(1), "text": .string(try text ?? folder.read(name)),
        ])
        notify("textDocument/didOpen", ["textDocument": item])
    }

    func change(_ name: String, to text: String, from start: (Int, Int)? = nil, until end: (Int, Int)? = nil) {
        let change = JSONValue.object(["text": .string(text), "range": start.map { range($0, end ?? $0) }])
        notify("textDocument/didChange", ["textDocument": document(name), "contentChanges": .array([change])])
    }

    func close(_ name: String) { notify("textDocument/didClose", ["textDocument": document(name)]) }

    /// The result of a `textDocument/` request at a position.
    func ask(_ method: String, _ name: String, at place: (Int, Int) = (0, 0)) -> JSONValue {
        let params: KeyValuePairs<String, JSONValue?> = ["textDocument": document(name), "position": position(place)]
        return request("textDocument/" + method, params)["result"] ?? .string("no result")
    }

    /// What was last published for a file.
    func diagnostics(_ name: String) -> [JSONValue] {
        received.last { $0[path: "params.uri"]?.string == uri(name) }?[path: "params.diagnostics"]?.elements ?? []
    }

    func errors(_ name: String) -> [String] {
        diagnostics(name).filter { $0["severity"]?.int == 1 }.compactMap { $0["code"]?.string }
    }
}

func position(_ place: (Int, Int)) -> JSONValue { .object(["line": .int(place.0), "character": .int(place.1)]) }

func range(_ start: (Int, Int), _ end: (Int, Int)) -> JSONValue {
    .object(["start": position(start), "end": position(end)])
}

extension JSONValue {
    /// A range as `line:character-line:character`.
    var rangeText: String {
        ["start", "end"].map { "\(self[$0]?["line"]?.int ?? -1):\(self[$0]?["character"]?.int ?? -1)" }
            .joined(separator: "-")
    }

    var errorCode: Int? { self[path: "error.code"]?.int }
}

/// Applies text edits as a client would, with Foundation's UTF-16 ranges rather than the server's own arithmetic.
func apply(_ edits: JSONValue?, to text: String) -> String {
    let result = NSMutableString(string: text)
    var lineStarts = [0]
    let units = Array(text.utf16)
    for (index, unit) in units.enumerated() where unit == 10 || unit == 13 && units.dropFirst(index + 1).first != 10 {
        lineStarts.append(index + 1)
    }
    func offset(_ edit: JSONValue, _ end: String) -> Int {
        lineStarts[edit[path: "range.\(end).line"]!.int!] + edit[path: "range.\(end).character"]!.int!
    }
    for edit in (edits?.elements ?? []).reversed() {
        let (start, end) = (offset(edit, "start"), offset(edit, "end"))
        result.replaceCharacters(in: NSRange(location: start, length: end - start), with: edit["newText"]!.string!)
    }
    return result as String
}

/// One checked spec, with a cursor where its text had a `|`.
struct Marked {
    let source: Source
    let analysis: Analysis
    let offset: Int

    init(_ text: String) {
        var bytes = Array(text.utf8)
        offset = bytes.firstIndex(of: UInt8(ascii: "|")) ?? 0
        bytes.removeAll { $0 == UInt8(ascii: "|") }
        source = Source(id: DocumentID(uri: "untitled:a"), contents: bytes, version: 1)
        analysis = Analysis(
            [source], configuration: nil, graph: ModuleGraph(Module(trees: [source.tree])), importedSources: [])
    }
}
