import SnowJSON
import XCTest

@testable import SnowLanguageServer

final class ProtocolTests: XCTestCase {
    private let unknown = Editor.frame(#"{"jsonrpc":"2.0","id":"x","method":"no/such"}"#)

    func testLifecycle() throws {
        let editor = try Editor(capabilities: nil)
        XCTAssertEqual(editor.request("shutdown", [:]).errorCode, -32002)
        try editor.open("untitled:a", "model")
        XCTAssertEqual(editor.received.count, 1, "a notification before 'initialize' is dropped")
        let result = editor.request("initialize", [:])
        XCTAssertEqual(result[path: "result.capabilities.positionEncoding"]?.string, "utf-16")
        XCTAssertEqual(editor.request("initialize", [:]).errorCode, -32600)
        XCTAssertEqual(editor.server.exitStatus, .findings)
        XCTAssertEqual(editor.request("shutdown", [:])["result"]?.text(), "null")
        XCTAssertEqual(editor.request("textDocument/hover", [:]).errorCode, -32600)
        XCTAssertTrue(editor.isServing)
        XCTAssertEqual(editor.send(raw: Editor.frame(#"{"jsonrpc":"2.0","method":"exit"}"#) + unknown).count, 0)
        XCTAssertFalse(editor.isServing)
        XCTAssertEqual(editor.server.exitStatus, .success)
    }

    func testBadMessagesGetAnErrorAndTheServerLivesOn() throws {
        let hover = #"{"jsonrpc":"2.0","id":5,"method":"textDocument/hover","params":"#
        let document = #"{"textDocument":{"uri":"untitled:a"}"#
        let cases: [(frame: String, code: Int, id: String)] = [
            (Editor.frame("{"), -32700, "null"),
            (Editor.frame(""), -32700, "null"),
            (Editor.frame(String(repeating: "[", count: 100_000)), -32700, "null"),
            (Editor.frame("[]"), -32600, "null"),
            (Editor.frame("3"), -32600, "null"),
            (Editor.frame(#"{"jsonrpc":"2.0","id":5}"#), -32600, "5"),
            (Editor.frame(#"{"id":5,"method":"shutdown"}"#), -32600, "5"),
            (Editor.frame(#"{"jsonrpc":"2.0","id":{},"method":"shutdown"}"#), -32600, "null"),
            (Editor.frame(#"{"jsonrpc":"2.0","id":5,"method":"$/unknown"}"#), -32601, "5"),
            (Editor.frame(hover + "null}"), -32602, "5"),
            (Editor.frame(hover + document + "}}"), -32602, "5"),
            (Editor.frame(hover + document + #","position":{"line":-1,"character":0}}}"#), -32602, "5"),
            ("Content-Type: text/plain\r\n\r\n{}", -32700, "null"),
            ("Content-Length: many\r\n\r\n{}", -32700, "null"),
            ("Content-Length: -1\r\n\r\n", -32700, "null"),
            ("Content-Length: 99999999999\r\n\r\n", -32700, "null"),
            ("Content-Length: 4\r\n\r\n{\"jsonrpc\":\"2.0\"}", -32700, "null"),
            (String(repeating: "x", count: 20_000) + "\r\n\r\n", -32700, "null"),
        ]
        let editor = try Editor()
        try editor.open("untitled:a", "")
        for (frame, code, id) in cases {
            let replies = editor.send(raw: frame + unknown)
            XCTAssertEqual(replies.map(\.errorCode), [code, -32601], String(frame.prefix(200)))
            XCTAssertEqual(replies.map { $0["id"]?.text() }, [id, #""x""#], String(frame.prefix(200)))
        }
    }

    func testNotificationsAndResponsesGetNoReply() throws {
        let editor = try Editor()
        XCTAssertEqual(editor.notify("$/cancelRequest", ["id": .int(1)]).count, 0)
        XCTAssertEqual(editor.send(raw: Editor.frame(#"{"jsonrpc":"2.0","id":1,"result":null}"#)).count, 0)
        XCTAssertEqual(editor.notify("textDocument/didOpen", [:]).map { $0["method"]?.string }, ["window/logMessage"])
    }

    func testFramesMayArriveInAnyPieces() {
        let stream = "content-length:4\r\nContent-Type: x\r\n\r\n\"é\"\r\n" + Editor.frame("{}")
        for size in 1...stream.utf8.count {
            var reader = MessageReader()
            let bytes = Array(stream.utf8)
            let frames = stride(from: 0, to: bytes.count, by: size).flatMap {
                reader.frames(adding: Array(bytes[$0...].prefix(size)))
            }
            XCTAssertEqual(frames, [.body(Array("\"é\"".utf8)), .body(Array("{}".utf8))])
        }
    }

    func testQueuedEditsAreCheckedOnce() throws {
        let editor = try Editor()
        try editor.open("untitled:a", "")
        let edits = (2...4).map {
            Editor.frame(
                """
                {"jsonrpc":"2.0","method":"textDocument/didChange","params":
                {"textDocument":{"uri":"untitled:a","version":\($0)},"contentChanges":[{"text":""}]}}
                """)
        }
        XCTAssertEqual(editor.send(raw: edits.joined()).map { $0[path: "params.version"]?.int }, [4])
    }

    func testFileWatchersAreAskedForOnlyWhereOffered() throws {
        let offer = #"{"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}}"#
        XCTAssertEqual(try Editor(capabilities: offer).received.last?["method"]?.string, "client/registerCapability")
        XCTAssertEqual(try Editor().received.count, 1)
    }

    func testURIs() {
        let cases: [(String, String?)] = [
            ("file:///a%20b/%C3%a9%23.snow", "/a b/é#.snow"), ("FILE://localhost/a.snow", "/a.snow"),
            ("file:/a//b/./c/../d", "/a/b/d"), ("file:///100%/%2", "/100%/%2"), ("file:///a+b%2Bc", "/a+b+c"),
            ("file://host/a.snow", nil), ("untitled:Untitled-1", nil), ("file:///a%00", nil), ("", nil),
        ]
        for (uri, path) in cases { XCTAssertEqual(DocumentID(uri: uri).path, path, uri) }
        XCTAssertEqual(DocumentID(path: "/a b/é#%.snow").uri, "file:///a%20b/%C3%A9%23%25.snow")
    }

    func testPositionsCountUTF16AndEveryLineEnd() throws {
        for (mark, lineEnd) in [("", "\n"), ("", "\r\n"), ("", "\r"), ("\u{FEFF}", "\n")] {
            let editor = try Editor()
            let line = "/* 😀é€ */ model A { a: Nope }"
            try editor.open("untitled:a", mark + line + lineEnd + line.replacingOccurrences(of: "A", with: "B"))
            let shift = mark.utf16.count
            XCTAssertEqual(
                editor.diagnostics("untitled:a").map { $0["range"]?.rangeText },
                ["0:\(24 + shift)-0:\(28 + shift)", "1:24-1:28"])
            editor.change("untitled:a", to: "Int", from: (0, 24 + shift), until: (0, 28 + shift))
            editor.change("untitled:a", to: "A", from: (1, 24), until: (1, 28))
            XCTAssertEqual(editor.errors("untitled:a"), [])
            let definition = editor.ask("definition", "untitled:a", at: (1, 24))
            XCTAssertEqual(definition["range"]?.rangeText, "0:\(17 + shift)-0:\(18 + shift)")
        }
    }

    func testPositionsOutsideTheTextAreClamped() throws {
        var buffer = TextBuffer("😀\nb")
        for (text, place) in [("1", (0, 1)), ("2", (0, Int.max)), ("3", (Int.max, 0))] {
            try buffer.apply(.object(["text": .string(text), "range": range(place, place)]))
        }
        XCTAssertEqual(String(decoding: buffer.bytes, as: UTF8.self), "1😀2\nb3")
        let editor = try Editor()
        try editor.open("untitled:a", "\u{FEFF}model A {}\u{0}rest")
        for place in [(0, 0), (0, Int.max), (Int.max, Int.max)] {
            XCTAssertEqual(editor.ask("hover", "untitled:a", at: place).text(), "null")
        }
    }
}
