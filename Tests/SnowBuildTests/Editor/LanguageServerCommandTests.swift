import TestSupport
import XCTest

final class LanguageServerCommandTests: XCTestCase {
    func testAThirdPartyClientDrivesEachFeature() throws {
        guard let tools = Project.tools else { throw XCTSkip("needs pytest-lsp, which Tests/run installs") }
        let result = try shell(
            ["\(tools)/python/bin/python", "-B", "-m", "pytest", "-q"], in: "\(Project.root)/Tests/Editor",
            environment: ["SNOW": Project.snow])
        XCTAssertEqual(result.status, 0, result.transcript)
    }

    func testExitStatusSaysWhetherTheServerWasShutDown() throws {
        let initialize = #"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}"#
        let shutdown = #"{"jsonrpc":"2.0","id":2,"method":"shutdown"}"#
        let exit = #"{"jsonrpc":"2.0","method":"exit"}"#
        let cases: [(messages: [String], status: Int32, replies: Int)] = [
            ([initialize, "not JSON", shutdown, exit], 0, 3), ([initialize, shutdown], 0, 2),
            ([initialize, exit], 1, 1), ([], 1, 0),
        ]
        for (messages, status, replies) in cases {
            let input = messages.map { "Content-Length: \($0.utf8.count)\r\n\r\n\($0)" }.joined()
            let result = try shell([Project.snow, "lsp"], input: input)
            XCTAssertEqual(result.status, status, result.transcript)
            XCTAssertEqual(result.output.components(separatedBy: "Content-Length").count - 1, replies)
            XCTAssertEqual(result.errors, "")
        }
    }
}
