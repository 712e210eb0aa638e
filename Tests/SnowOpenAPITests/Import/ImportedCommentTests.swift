import SnowJSON
import XCTest

final class ImportedCommentTests: XCTestCase {
    private let words = Array(repeating: "glaze", count: 16).joined(separator: " ")

    private func comment(_ description: String) throws -> [String] {
        let schema = JSONValue.object(["type": .string("string"), "description": .string(description)])
        let text = try Imported("openapi: 3.1.0\ncomponents: {schemas: {A: \(schema.text())}}").spec.files[0].text
        return text.split(separator: "\n").filter { $0.hasPrefix("///") }.map { String($0.dropFirst(4)) }
    }

    func testAParagraphIsFilledAsAWhole() throws {
        XCTAssertEqual(
            try comment("\(words) one two three\nfour five.\n\nShort lines\nstay."),
            ["\(words) one two", "three four five.", "", "Short lines", "stay."])
    }

    func testNoLineIsLeftWithTwoWords() throws {
        XCTAssertEqual(try comment("\(words) one two three."), [words, "one two three."])
    }

    func testLinksAndCodeStayWhole() throws {
        for span in ["[the long guide](https://example.com/a)", "`snow import --infer`"] {
            XCTAssertEqual(try comment("\(words) \(span) and more."), [words, "\(span) and more."])
        }
    }

    func testListsAndQuotesKeepTheirShape() throws {
        XCTAssertEqual(
            try comment("Steps:\n- \(words) onward and upward\n- Two\n\n> [!NOTE]\n> \(words) onward and upward"),
            [
                "Steps:", "- \(words)", "  onward and upward", "- Two", "", "> [!NOTE]", "> \(words)",
                "> onward and upward",
            ])
    }

    func testABreakStartsNoList() throws {
        XCTAssertEqual(try comment("\(words) and then - or 1. so on"), ["\(words) and", "then - or 1. so on"])
    }

    func testCodeTablesAndHeadingsAreLeftAlone() throws {
        let long = "\(words) \(words)"
        let lines = ["# \(long)", "```", long, "```", "| \(long) | b |", "", "    \(long)"]
        XCTAssertEqual(try comment(lines.joined(separator: "\n")), lines)
    }

    func testHTMLBecomesMarkdown() throws {
        XCTAssertEqual(
            try comment(
                #"<p>Fires <a href="/k">a <em>kiln</em></a> if <code>t &lt; 9</code>.</p><ol><li>Load</li><li>Wait</li></ol>"#
            ), ["Fires [a *kiln*](/k) if `t < 9`.", "", "1. Load", "2. Wait"])
    }
}
