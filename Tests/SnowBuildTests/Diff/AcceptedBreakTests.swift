import TestSupport
import XCTest

final class AcceptedBreakTests: XCTestCase {
    private func spec(_ fields: String) -> String {
        "model Product { \(fields) }\nservice Shop { GET /a func a() -> Product }\n"
    }

    private func package() throws -> ScratchFolder {
        let folder = try repository([
            "Package.swift": "", "Sources/Models/a.snow": spec(#"@key("price") unitPrice: Int"#),
        ])
        try folder.write(spec(#"@key("unit_price") unitPrice: Int"#), to: "Sources/Models/a.snow")
        return folder
    }

    @discardableResult
    private func diff(_ options: String..., in folder: ScratchFolder, exits status: Int32, line: UInt = #line) throws
        -> ProcessResult
    {
        let command = [Project.snow, "diff", "--package", "--against", "HEAD", "--accepted", "breaks.json"] + options
        let result = try shell(command, in: folder.path)
        XCTAssertEqual(result.status, status, result.transcript, line: line)
        return result
    }

    func testABreakIsNamedByWhatChanged() throws {
        let folder = try package()
        XCTAssert(try diff(in: folder, exits: 2).errors.contains("'--accept' creates it"))
        try diff("--accept", in: folder, exits: 0)
        let written = try folder.read("breaks.json")
        XCTAssert(
            try Project.read("docs/ci.md").filter { !$0.isWhitespace }.contains(written.filter { !$0.isWhitespace }),
            written)

        try folder.remove("Sources/Models/a.snow")
        try folder.write("\n\n" + spec(#"@key("unit_price") unitPrice: Int"#), to: "Sources/Models/moved/b.snow")
        let entries = try JSONReport.entries(in: diff("--format", "json", in: folder, exits: 0))
        XCTAssertEqual(
            entries.map { [$0.id, $0.severity, "\($0.accepted == true)"] }, [["key-changed", "note", "true"]])

        try folder.write(spec(#"@key("cost") unitPrice: Int"#), to: "Sources/Models/moved/b.snow")
        let other = try JSONReport.entries(in: diff("--format", "json", in: folder, exits: 1))
        XCTAssertEqual(other.map(\.id).sorted(), ["key-changed", "unused-acceptance"])
        XCTAssertEqual(try folder.read("breaks.json"), written)
    }

    func testAnEntryCoversOnlyWhatWasSeen() throws {
        func replaced(_ fields: String) -> String {
            "model Item { part: Piece }\nmodel Piece { \(fields) }\nservice Shop { GET /a func a() -> Item }"
        }
        func errors(_ first: String, _ second: String) -> String {
            "service Shop { @error(404, \(first)) @error(400, \(second)) GET /a func a() }"
        }
        let cases = [
            (
                spec("part: Part") + "model Part { a: Int, b: Int }", replaced("a: Bool, b: Int"),
                replaced("a: Bool, b: Bool")
            ),
            (errors("Int", "Int"), errors("Bool", "Int"), errors("Bool", "Bool")),
            (spec(""), spec("a: Int"), spec("a: [Int]")),
            (
                "service S { GET /a func a() }", "service S { GET /a func a(@query n: Int) }",
                #"service S { GET /a func a(@header("N") n: Int) }"#
            ),
        ]
        for (old, accepted, later) in cases {
            let folder = try repository(["Package.swift": "", "Sources/Models/a.snow": old])
            try folder.write(accepted, to: "Sources/Models/a.snow")
            try diff("--accept", in: folder, exits: 0)
            try diff(in: folder, exits: 0)
            try folder.write(later, to: "Sources/Models/a.snow")
            try diff(in: folder, exits: 1)
        }
    }

    func testOneFileServesTheDiffOfAPackageAndOfEachTarget() throws {
        let folder = try package()
        try folder.write("model Other {}", to: "Sources/Other/a.snow")
        try diff("--accept", in: folder, exits: 0)
        for target in ["Sources/Models", "Sources/Other"] {
            let result = try folder.runSnow("diff", "--against", "HEAD", target, "--accepted", "breaks.json", exits: 0)
            XCTAssertFalse(result.output.contains("unused-acceptance"), result.output)
        }
    }

    func testAnEntryWhoseChangeHasLandedOnlyWarns() throws {
        let folder = try package()
        try diff("--accept", in: folder, exits: 0)
        XCTAssertFalse(try diff("--only", "source", in: folder, exits: 0).output.contains("unused-acceptance"))
        try git("commit", "-qam", "Correct the key", in: folder)
        XCTAssert(try diff(in: folder, exits: 0).output.contains("breaks.json:4:5: warning:"))
    }

    func testAcceptingKeepsWhatTheTeamWrote() throws {
        let folder = try package()
        try folder.write(
            #"{"version": 1, "accepted": [{"change": "type-removed", "of": "Old", "breaks": ["source"], "reason": "unused"}]}"#,
            to: "breaks.json")
        try diff("--accept", in: folder, exits: 0)
        let text = try folder.read("breaks.json")
        XCTAssert(text.contains(#""reason": "unused""#) && text.contains("unit_price"), text)
        try diff("--accept", in: folder, exits: 0)
        XCTAssertEqual(try folder.read("breaks.json"), text)
    }

    func testADamagedOrNewerFileIsRefusedAndKept() throws {
        let folder = try package()
        let cases = [
            #"{"version": 2}"#: "needs a newer Snow", "[]": #""version": 1"#, "{\n<<<<<<< HEAD": "breaks.json:2:1",
            #"{"version": 1, "accepted": [{"change": 1}]}"#: "breaks.json:1:29",
        ]
        for (text, message) in cases {
            try folder.write(text, to: "breaks.json")
            let errors = try diff("--accept", in: folder, exits: 2).errors
            XCTAssert(errors.contains(message), errors)
            XCTAssertEqual(try folder.read("breaks.json"), text)
        }
    }
}
