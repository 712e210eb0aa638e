import Foundation
import TestSupport
import XCTest

final class LintCommandTests: XCTestCase {
    func testWarningsFailOnlyUnderStrictOrByConfiguration() throws {
        let folder = try ScratchFolder(["api/a.snow": "model Task {}\n"])
        XCTAssert(try folder.runSnow("lint", "api", exits: 0).output.hasSuffix("\n1 warning\n"))
        try folder.runSnow("lint", "api", "--strict", exits: 1)

        try folder.write(#"{"lint": {"shadowed-type": "error"}}"#, to: "api/snow.json")
        XCTAssert(try folder.runSnow("lint", "api", exits: 1).output.hasPrefix("api/a.snow:1:7: error: 'Task' hides"))

        try folder.write(#"{"lint": {"shadowed-type": "off", "missing-docs": "warning"}}"#, to: "api/snow.json")
        let found = try JSONReport.entries(in: folder.runSnow("lint", "api", "--format", "json", exits: 0))
        XCTAssertEqual(found.map(\.id), ["missing-docs"])
    }

    func testWrongUsageAndConfiguration() throws {
        let folder = try ScratchFolder(["a.snow": "", "snow.json": #"{"lint": {"unused-typ": "off", "cycle": "off"}}"#])
        let errors = try folder.runSnow("lint", ".", exits: 2).errors
        XCTAssert(
            errors.contains(#"snow.json:1:11: error: there is no rule "unused-typ"; did you mean "unused-type"?"#),
            errors)
        XCTAssert(try folder.runSnow("lint", "--", "", exits: 2).errors.contains("an argument is empty"))
        XCTAssert(errors.contains("'cycle' is an error, not a lint rule"), errors)
        XCTAssert(
            try folder.runSnow("lint", ".", "--format", "sarf", exits: 2).errors.contains("did you mean 'sarif'?"))
    }

    func testFixRewritesOnlyWhatItMends() throws {
        let folder = try ScratchFolder(["a.snow": "struct A {\r\n  let b: B\r\n}", "b.snow": "model B { c: Strng }"])
        XCTAssert(try folder.runSnow("lint", ".", exits: 1).output.hasSuffix("3 errors; --fix mends 2\n"))
        let result = try folder.runSnow("lint", ".", "--fix", "--format", "json", exits: 1)
        XCTAssertEqual(try JSONReport.entries(in: result).map(\.id), ["unknown-type"])
        XCTAssertEqual(result.errors, "fixed 2 findings in 1 file\n")
        XCTAssertEqual(try folder.read("a.snow"), "model A {\r\n  b: B\r\n}")
        XCTAssertEqual(try folder.read("b.snow"), "model B { c: Strng }")
        XCTAssertEqual(try folder.list(), ["a.snow", "b.snow"])
    }

    func testAnErrorIsShownAfterAThousandWarnings() throws {
        let spec = (0..<1100).map { "model a\($0) {}\n" }.joined() + "model Task {}"
        let folder = try ScratchFolder(["a.snow": spec, "snow.json": #"{"lint": {"shadowed-type": "error"}}"#])
        XCTAssert(try folder.runSnow("lint", ".", exits: 1).output.hasPrefix("a.snow:1101:7: error:"))
        XCTAssertEqual(
            try JSONReport.entries(in: folder.runSnow("lint", ".", "--format", "json", exits: 1)).count, 1101)
    }

    func testExplain() throws {
        let folder = try ScratchFolder()
        for id in ["unused-token", "type-mismatch", "unreadable-file", "made-optional"] {
            XCTAssert(try folder.runSnow("explain", id, exits: 0).output.hasPrefix("\(id): "))
            XCTAssert(try folder.runSnow("explain", exits: 0).output.contains("\n  \(id) "))
        }
        XCTAssert(
            try folder.runSnow("explain", "unused-tokn", exits: 2).errors.contains("did you mean 'unused-token'?"))
    }

    func testTheReferencePageIsCurrent() throws {
        let page = try ScratchFolder().runSnow("explain", "--markdown", exits: 0).output
        XCTAssert(try page == Project.read("docs/rules.md"), "run: swift run snow explain --markdown > docs/rules.md")
    }

    func testInitWritesACleanSpecAndOverwritesNothing() throws {
        let folder = try ScratchFolder(["Sources/App/main.swift": ""])
        XCTAssert(
            try folder.runSnow("init", exits: 0).output.contains(#".plugin(name: "SnowPlugin", package: "Snow")"#))
        try folder.runSnow("lint", "Sources/App/Blog.snow", "--strict", exits: 0)
        try folder.runSnow("format", "Sources", "--check", exits: 0)

        try folder.write("// Mine.", to: "Sources/App/Blog.snow")
        try folder.runSnow("init", exits: 2)
        XCTAssertEqual(try folder.read("Sources/App/Blog.snow"), "// Mine.")
        try folder.runSnow("init", "new/Shop.snow", exits: 0)
        XCTAssertEqual(try folder.list("new"), ["Shop.snow"])

        try FileManager.default.createSymbolicLink(atPath: folder.path(of: "link.snow"), withDestinationPath: "gone")
        XCTAssert(try folder.runSnow("init", "link.snow", exits: 2).errors.contains("will not replace 'link.snow'"))
    }
}
