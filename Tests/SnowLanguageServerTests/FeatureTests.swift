import SnowJSON
import TestSupport
import XCTest

@testable import SnowLanguageServer

final class FeatureTests: XCTestCase {
    private let uri = "untitled:a"

    private func editor(_ text: String, capabilities: String = "{}") throws -> Editor {
        let editor = try Editor(capabilities: capabilities)
        try editor.open(uri, text)
        return editor
    }

    private func hover(_ text: String, asMarkdown: Bool = false) -> String? {
        let marked = Marked(text)
        return Hover(at: marked.offset, in: marked.source, marked.analysis)?.markup.json(asMarkdown: asMarkdown)[
            "value"]?
            .string
    }

    func testHover() {
        let service = "@url(\"https://example.com\") service S {\n/// Finds.\n"
        let endpoint = """
            func f(id: Int = 3, by name: String? = nil, _queryItems: [QueryItem]? = nil) async throws -> [Int]

            GET /a/<id>?x=1&n=<name>

            Finds.

            Base URL: `https://example.com`
            """
        let function = "func f(id: Int, @query(\"n\") by name: String?) -> [Int] }"
        let cases: [(String, String?)] = [
            (service + "G|ET /a/<id=3>?x=1 " + function, endpoint),
            (service + "GET /|a/<id=3>?x=1 " + function, endpoint),
            (service + "GET /a/<id=3>?x=1 " + function.replacingOccurrences(of: "f(", with: "|f("), endpoint),
            (service + "GET /a func |f() -> Nope }", "GET /a func f() -> Nope\n\nFinds."),
            (service + "GET /a/<|id> " + function, "id: Int"),
            ("/// One.\n/// Two.\nmodel P<T> {}\nmodel M { p: P|<Int> }", "model P<T>\n\nOne.\nTwo."),
            (
                "keys snake_case\nmodel M { @deprecated(\"why\") |userID: Int = 1 }",
                "userID: Int = 1\n\nJSON key: `user_id`\n\nDeprecated: why"
            ),
            ("enum E { a = \"b\" }, model M { e: E = .|a }", "a = \"b\""),
            ("model M { a: |JSON }", "JSON\n\nAny JSON value."),
            ("model M { |@key(\"a\") a: Int }", "@key(\"wire_name\")\n\nThe field's JSON key."),
            (
                "service S { GET /a func f(@hea|der(\"A\") a: Int) }",
                "@header(\"X-Name\")\n\nSends the value as a header."
            ),
            ("model M { a: No|pe }", nil), ("// mo|del M {}", nil), ("|", nil),
        ]
        for (text, expected) in cases { XCTAssertEqual(hover(text), expected, text) }
    }

    func testTheRequestLineShowsASpreadQueryWithoutItsName() throws {
        let text = try XCTUnwrap(hover("model F {}\nservice S { GET /a func |f(@query a: Int, @query filter: F?) }"))
        XCTAssertTrue(text.hasSuffix("\nGET /a?a=<a>&<filter...>"), text)
    }

    func testHoverShowsWhatADeclarationInherits() {
        XCTAssertEqual(
            hover("dates zone: \"UTC\"\nmodel M { |a: Date }"), "a: Date\n\nJSON key: `a`\n\nFormat: `zone: \"UTC\"`")
        XCTAssertEqual(hover("model M { @rest |a: [String: Int] }"), "a: [String: Int]")
        XCTAssertEqual(hover("da|tes http")?.contains("every `Date` in this file"), true)
        XCTAssertEqual(
            hover("@unwrap(\"a\", \"b\") service S { GET /a func |f() -> Int }")?.hasSuffix("Result under: `a.b`"), true
        )
    }

    func testASpecsTextCannotEndACodeBlock() {
        XCTAssertEqual(
            hover("model M { @key(\"`\") |a: String = \"```\" }", asMarkdown: true),
            "````snow\na: String = \"```\"\n````\n\nJSON key: `` ` ``")
    }

    func testReferences() throws {
        let editor = try editor("model A {}\nmodel B { a: [A], A: Int }\nalias C = A")
        func references(includingDeclaration: Bool) -> [String?]? {
            let context = JSONValue.object(["includeDeclaration": .bool(includingDeclaration)])
            let params: KeyValuePairs<String, JSONValue?> = [
                "textDocument": editor.document(uri), "position": position((2, 11)), "context": context,
            ]
            return editor.request("textDocument/references", params)["result"]?.elements?.map { $0["range"]?.rangeText }
        }
        XCTAssertEqual(references(includingDeclaration: true), ["0:6-0:7", "1:14-1:15", "2:10-2:11"])
        XCTAssertEqual(references(includingDeclaration: false), ["1:14-1:15", "2:10-2:11"])
        XCTAssertEqual(editor.ask("documentHighlight", uri, at: (0, 6)).elements?.count, 3)
        XCTAssertEqual(editor.ask("prepareRename", uri, at: (1, 22)).text(), "null")
    }

    func testQuickFixesKeepTheLineEnds() throws {
        let text = "model A {\r\n    let a: Int\r\n    b: Strng"
        let editor = try editor(text)
        func fixed(_ range: JSONValue, only kind: String?) -> [String] {
            let context = JSONValue.object(["only": kind.map { .array([.string($0)]) }])
            let reply = editor.request(
                "textDocument/codeAction", ["textDocument": editor.document(uri), "range": range, "context": context])
            return (reply["result"]?.elements ?? []).map { apply($0[path: "edit.changes"]?[uri], to: text) }
        }
        XCTAssertEqual(
            fixed(range((2, 12), (2, 12)), only: nil), ["model A {\r\n    let a: Int\r\n    b: String", text + "\r\n}"])
        XCTAssertEqual(fixed(range((0, 0), (0, 1)), only: "quickfix"), [])
        XCTAssertEqual(fixed(range((0, 0), (9, 0)), only: "refactor"), [])
        XCTAssertEqual(fixed(range((0, 0), (0, 0)), only: "source"), ["model A {\r\n    a: Int\r\n    b: Strng"])
    }

    func testFormatting() throws {
        let texts = [
            try Project.everyConstruct(), "// é\r\nmodel A {a:Int}\r\n\r\n\r\nmodel B {}\r\n", "\u{FEFF}model  A {}",
            "\n\n",
        ]
        for text in texts {
            let edits = try editor(text).ask("formatting", uri)
            let mark = text.unicodeScalars.first == "\u{FEFF}" ? "\u{FEFF}" : ""
            let expected = mark + (try XCTUnwrap(Marked(text).source.tree.formatted))
            XCTAssertEqual(apply(edits, to: text), expected)
            XCTAssertEqual(try editor(expected).ask("formatting", uri).text(), "[]")
        }
        XCTAssertEqual(try editor("model A {").ask("formatting", uri).text(), "null")
    }

    func testSymbols() throws {
        let text = "model A { a: Nope, enum E { b } }\nservice S { GET /a func f(id: Int) }"
        func describe(_ symbols: JSONValue?) -> String {
            (symbols?.elements ?? []).map {
                "\($0["name"]!.string!):\($0["kind"]!.int!)\($0["detail"]?.string.map { " " + $0 } ?? "")"
                    + ($0["children"].map { "(\(describe($0)))" } ?? "")
            }.joined(separator: ", ")
        }
        let offer = #"{"textDocument":{"documentSymbol":{"hierarchicalDocumentSymbolSupport":true}}}"#
        XCTAssertEqual(
            describe(try editor(text, capabilities: offer).ask("documentSymbol", uri)),
            "A:23(a:8 Nope, E:10(b:22)), S:11(f:6 GET /a)")
        XCTAssertEqual(describe(try editor(text).ask("documentSymbol", uri)), "A:23, a:8, E:10, b:22, S:11, f:6")
    }

    func testFolding() throws {
        let text = "/// a\n/// b\nservice S {\n  GET /a\n  func f(\n    a: Int)\n}\nmodel A {}\nmodel B {\n  a: Int"
        let ranges = try editor(text).ask("foldingRange", uri).elements?.map {
            "\($0["startLine"]!.int!)-\($0["endLine"]!.int!)\($0["kind"]?.string ?? "")"
        }
        XCTAssertEqual(ranges, ["0-1comment", "2-5", "4-5", "8-9"])
    }

    func testSemanticTokens() throws {
        let lines = [
            "/* 😀", "*/ model M { @id model: M?, const c: Int = 1 }", "service S { GET /é/<a> func f(a: Int) }",
        ]
        let data = try editor(lines.joined(separator: "\r\n")).ask("semanticTokens/full", uri)["data"]?.elements
        let numbers = try XCTUnwrap(data).compactMap(\.int)
        let kinds = SemanticTokens.legend["tokenTypes"]!.elements!.compactMap(\.string)
        var (line, column) = (0, 0)
        let tokens = stride(from: 0, to: numbers.count, by: 5).map { index in
            line += numbers[index]
            column = numbers[index + 1] + (numbers[index] == 0 ? column : 0)
            let text = String(decoding: Array(lines[line].utf16)[column..<column + numbers[index + 2]], as: UTF16.self)
            return "\(text) \(kinds[numbers[index + 3]]) \(numbers[index + 4])"
        }
        let expected = [
            "/* 😀 comment 0", "*/ comment 0", "model keyword 0", "M struct 1", "@id decorator 0", "model property 1",
            "M struct 0", "const keyword 0", "c property 3", "Int type 16", "1 number 0", "service keyword 0",
            "S interface 1", "GET keyword 0", "/é/ string 0", "a parameter 0", "func keyword 0", "f method 1",
            "a parameter 1", "Int type 16",
        ]
        XCTAssertEqual(tokens, expected)
    }
}
