import SnowJSON
import SnowSemantics
import SnowSyntax
import TestSupport
import XCTest

/// Holds the words in the editors' grammars to those of the parser and the checker.
final class GrammarTests: XCTestCase {
    private let keywords = (Keywords.declarations + Keywords.members).sorted()
    private let methods = SnowSyntax.Method.allCases.map(\.rawValue).sorted()

    private func json(_ path: String) throws -> JSONValue { try JSONValue(parsing: Array(Project.read(path).utf8)) }

    /// The alternatives of the first group in each pattern.
    private func words(in patterns: [String]) -> [String] {
        patterns.flatMap { pattern in
            pattern.drop { $0 != "(" }.prefix { $0 != ")" }.split { !$0.isLetter && !$0.isNumber }.map(String.init)
        }.sorted()
    }

    func testTextMateGrammar() throws {
        let grammar = try json("grammar/vscode/snow.tmLanguage.json")
        func words(of rules: String...) -> [String] {
            let rules = rules.compactMap { grammar["repository"]?[$0] }
            return self.words(in: rules.compactMap { ($0["match"] ?? $0["begin"])?.string })
        }
        XCTAssertEqual(words(of: "declaration", "import", "keys", "dates", "function", "constant"), keywords)
        XCTAssertEqual(words(of: "route"), methods)
        XCTAssertEqual(words(of: "literal"), Keywords.literals.sorted())
        XCTAssertEqual(words(of: "builtInType"), BuiltInType.names.sorted())

        let included = grammar.text().components(separatedBy: ##""include":"#"##).dropFirst()
        XCTAssertEqual(
            Set(included.map { String($0.prefix { $0 != "\"" }) }),
            Set(grammar["repository"]?.members?.map(\.key) ?? []))
    }

    func testVimSyntax() throws {
        let lines = try Project.read("grammar/vim/syntax/snow.vim").components(separatedBy: "\n")
        func words(of group: String) -> [String] {
            self.words(in: lines.filter { $0.hasPrefix("syntax match \(group) ") })
        }
        XCTAssertEqual(words(of: "snowKeyword"), keywords)
        XCTAssertEqual(words(of: "snowMethod"), methods)
        XCTAssertEqual(words(of: "snowLiteral"), Keywords.literals.sorted())
        XCTAssertEqual(words(of: "snowBuiltInType"), BuiltInType.names.sorted())
    }

    func testTheExtensionNamesFilesThatExist() throws {
        let manifest = try json("grammar/vscode/package.json")
        let language = try XCTUnwrap(manifest["contributes"]?["languages"]?.elements?.first)
        let grammar = try XCTUnwrap(manifest["contributes"]?["grammars"]?.elements?.first)
        func path(_ value: JSONValue?) -> String { "grammar/vscode/" + (value?.string ?? "") }
        XCTAssertEqual(try json(path(grammar["path"]))["scopeName"]?.string, grammar["scopeName"]?.string)
        XCTAssertNotNil(try json(path(language["configuration"]))["comments"])
        XCTAssertTrue(try Project.read(path(manifest["main"])).contains(#"args: ["lsp"]"#))
    }
}
