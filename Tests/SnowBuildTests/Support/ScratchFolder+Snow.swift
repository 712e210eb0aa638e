import Foundation
import TestSupport
import XCTest

extension ScratchFolder {
    /// Runs the `snow` executable here, and checks its exit status.
    @discardableResult
    func runSnow(
        _ arguments: String..., input: String = "", exits status: Int32, file: StaticString = #filePath,
        line: UInt = #line
    ) throws -> ProcessResult {
        let result = try shell([Project.snow] + arguments, in: path, input: input)
        XCTAssertEqual(result.status, status, "snow \(arguments): \(result.transcript)", file: file, line: line)
        return result
    }
}

/// What `--format json` prints, as a user's script would read it.
struct JSONReport: Decodable {
    struct Entry: Decodable {
        let id: String
        let severity: String
        let message: String
        let path: String
        let line: Int
        let column: Int
        let breaks: [String]?
        let accepted: Bool?
    }

    let diagnostics: [Entry]

    static func entries(in result: ProcessResult) throws -> [Entry] {
        try JSONDecoder().decode(JSONReport.self, from: Data(result.output.utf8)).diagnostics
    }
}
