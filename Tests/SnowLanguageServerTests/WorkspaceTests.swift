import SnowJSON
import XCTest

@testable import SnowLanguageServer

final class WorkspaceTests: XCTestCase {
    private let user = "model A { b: B }"

    func testWhichFilesShareANamespace() throws {
        let manifest = ["Package.swift": ""]
        let stated = [
            "Package.swift": """
            .package(path: "Libraries"),
            // .target(name: "Old", path: "Old"),
            .target(name: "API", path: "./Code/API/"), .target(name: "One", path:"Sources/Features/One"),
            """
        ]
        let xcode = ["App.xcodeproj/project.pbxproj": ""]
        let cases: [(others: [String: String], first: String, second: String, share: Bool)] = [
            (manifest, "Sources/API/a.snow", "Sources/API/Models/Deep/b.snow", true),
            (manifest, "Sources/API/Models/a.snow", "Sources/API/b.snow", true),
            (manifest, "Sources/API/a.snow", "Sources/Other/b.snow", false),
            (manifest, "Sources/API/a.snow", "Tests/API/b.snow", false),
            (manifest, "Sources/API/a.snow", "Sources/API/.hidden/b.snow", false),
            (manifest, "Sources/API/a.snow", "Sources/API/.b.snow", false),
            (manifest.merging(["snow.json": "{}"]) { $1 }, "one/a.snow", "two/b.snow", false),
            (
                manifest.merging(["Sources/API/x/snow.json": "{}"]) { $1 }, "Sources/API/x/a.snow",
                "Sources/API/b.snow", true
            ),
            (stated, "Code/API/x/a.snow", "Code/API/y/b.snow", true),
            (stated, "Sources/Features/One/a.snow", "Sources/Features/Two/b.snow", false),
            (stated, "Sources/Features/Two/a.snow", "Sources/Features/One/b.snow", false),
            (stated, "Old/x/a.snow", "Old/y/b.snow", false),
            (stated, "Libraries/x/a.snow", "Libraries/y/b.snow", false),
            (["api/snow.json": "{}"], "api/x/a.snow", "api/y/b.snow", true),
            (["api/snow.json": "{}", "api/y/snow.json": "{}"], "api/x/a.snow", "api/y/b.snow", false),
            (["snow.json": "{}", "y/Package.swift": ""], "a.snow", "y/b.snow", false),
            (xcode, "App/x/a.snow", "App/y/b.snow", true),
            (xcode.merging(["snow.json": "{}"]) { $1 }, "App/a.snow", "Widget/b.snow", false),
            ([:], "Sources/API/x/a.snow", "Sources/API/y/b.snow", true),
            ([:], "specs/a.snow", "specs/b.snow", true),
            ([:], "specs/a.snow", "specs/more/b.snow", false),
        ]
        for (others, first, second, share) in cases {
            let editor = try Editor(others.merging([first: user, second: "model B {}"]) { $1 })
            try editor.open(first)
            XCTAssertEqual(editor.errors(first), share ? [] : ["unknown-type"], "\(first) \(second)")
        }
    }

    func testUnrelatedSpecsInALooseFolderStandAlone() throws {
        let editor = try Editor([
            "a.snow": "model P {}\nservice A {}", "b.snow": "model P {}\nmodel Q {}\nservice B {}",
        ])
        try editor.open("a.snow")
        try editor.open("b.snow")
        XCTAssertEqual(editor.errors("a.snow") + editor.errors("b.snow"), [])
        editor.change("a.snow", to: "model P { q: Q }\nservice A {}")
        XCTAssertEqual(editor.errors("a.snow"), [])
        XCTAssertEqual(editor.errors("b.snow").count, 1, "the shared type makes one namespace, with 'P' twice")
    }

    func testAnEditReachesTheOtherFilesAndClosingRestoresTheDisk() throws {
        let editor = try Editor(["a b/é#.snow": user, "a b/b.snow": "model B {}", "a b/c.snow": "model C {}"])
        try editor.open("a b/b.snow", "model Renamed {}")
        XCTAssertEqual(editor.errors("a b/é#.snow"), ["unknown-type"])
        try editor.open("a b/c.snow")
        editor.close("a b/b.snow")
        XCTAssertEqual(editor.errors("a b/é#.snow"), [])
        editor.change("a b/c.snow", to: "model B {}")
        XCTAssertEqual(editor.errors("a b/c.snow").count, 1)
        editor.close("a b/c.snow")
        for name in ["é#", "b", "c"] { XCTAssertEqual(editor.diagnostics("a b/\(name).snow").count, 0) }
    }

    func testChangesOnDiskAreSeenWithOrWithoutANotification() throws {
        let editor = try Editor(["a.snow": user])
        try editor.open("a.snow")
        try editor.folder.write("model B {}", to: "b.snow")
        editor.notify("workspace/didChangeWatchedFiles", ["changes": .array([])])
        XCTAssertEqual(editor.errors("a.snow"), [])
        try editor.folder.write("model C {}", to: "b.snow")
        _ = editor.ask("hover", "a.snow")
        XCTAssertEqual(editor.errors("a.snow"), ["unknown-type"])
        try editor.folder.write(bytes: [0xFF, 0xFE] + "model B {}".utf8.flatMap { [$0, 0] }, to: "b.snow")
        XCTAssertEqual(editor.ask("definition", "a.snow", at: (0, 13))["range"]?.rangeText, "0:6-0:7")
        try editor.folder.remove("b.snow")
        editor.change("a.snow", to: user)
        XCTAssertEqual(editor.errors("a.snow"), ["unknown-type"])
    }

    func testUnsavedAndUntitledDocuments() throws {
        let editor = try Editor(["a.snow": user])
        try editor.open("a.snow")
        try editor.open("untitled:one", "model B {}")
        try editor.open("untitled:two", "model B {}")
        XCTAssertEqual(editor.errors("a.snow") + editor.errors("untitled:two"), ["unknown-type"])
        try editor.open("new.snow", "model B {}")
        XCTAssertEqual(editor.errors("a.snow"), [])
    }

    func testAFileCountsOnceUnderAnySpellingOrLink() throws {
        let editor = try Editor(["Sources/T/a b.snow": "model A {}"])
        for (link, destination) in [("link.snow", "a b.snow"), ("loop", "."), ("dangling.snow", "nowhere")] {
            try FileManager.default.createSymbolicLink(
                atPath: editor.folder.path(of: "Sources/T/\(link)"), withDestinationPath: destination)
        }
        let uri = "file://localhost\(editor.folder.path)/Sources/T/%61%20b.snow"
        try editor.open(uri, "model A { a: Nope }")
        XCTAssertEqual(editor.errors(uri), ["unknown-type"])
        XCTAssertEqual(editor.received.filter { $0[path: "params.uri"] != nil }.count, 1)
    }

    func testRequestsWorkOnAFileThatIsNotOpen() throws {
        let editor = try Editor(["a.snow": "model A { a: Nope }"])
        XCTAssertEqual(editor.ask("documentSymbol", "a.snow").elements?.count, 2)
        XCTAssertEqual(editor.diagnostics("a.snow").count, 0)
        XCTAssertEqual(editor.ask("documentSymbol", "missing.snow").text(), "null")
    }

    func testLintFollowsTheConfiguration() throws {
        let editor = try Editor(["Package.swift": "", "Sources/T/a.snow": "model lower {}"])
        try editor.open("Sources/T/a.snow")
        func severity(with configuration: String) throws -> Int? {
            try editor.folder.write(configuration, to: "snow.json")
            editor.notify("workspace/didChangeWatchedFiles", [:])
            return editor.diagnostics("Sources/T/a.snow").first { $0["code"]?.string == "type-naming" }?["severity"]?
                .int
        }
        XCTAssertEqual(try severity(with: #"{"lint": {"type-naming": "error"}}"#), 1)
        XCTAssertEqual(try severity(with: #"{"lint": {"type-naming": "off", "no-such-rule": "off"}}"#), nil)
        XCTAssertEqual(editor.errors("snow.json"), ["invalid-configuration"])
        XCTAssertEqual(try severity(with: "{}"), 2)
        XCTAssertEqual(editor.errors("snow.json"), [])
    }

    func testNotesBecomeRelatedInformationOrText() throws {
        let offer = #"{"textDocument":{"publishDiagnostics":{"relatedInformation":true}}}"#
        let (rich, plain) = (try Editor(capabilities: offer), try Editor())
        for editor in [rich, plain] { try editor.open("untitled:a", "model A {}\nmodel A {}") }
        let related = rich.diagnostics("untitled:a").first?["relatedInformation"]?.elements
        XCTAssertEqual(related?.map { $0[path: "location.range"]?.rangeText }, ["0:6-0:7"])
        let message = plain.diagnostics("untitled:a").first?["message"]?.string
        XCTAssertEqual(message?.hasSuffix("\nuntitled:a:1: the other one is here"), true)
    }
}
