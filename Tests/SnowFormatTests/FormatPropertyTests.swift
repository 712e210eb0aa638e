import SnowSemantics
import SnowSyntax
import SpecSupport
import TestSupport
import XCTest

final class FormatPropertyTests: XCTestCase {
    func testMutatedSpecs() throws {
        let rounds = fuzzRounds(360)
        let sampleSpec = try Project.everyConstruct()
        _ = try api(sampleSpec)
        var mutator = SpecMutator(seed: 1)
        var text = sampleSpec
        var formattedCount = 0
        for round in 0..<rounds {
            if round % 60 == 0 { text = sampleSpec }
            let mutant = mutator.mutate(text, changesTokens: round % 120 >= 60)
            let before = SyntaxTree(parsing: SourceFile(path: "a.snow", text: mutant))
            guard let formatted = before.formatted else {
                XCTAssertFalse(before.diagnostics.isEmpty)
                continue
            }
            text = mutant
            formattedCount += 1
            let after = SyntaxTree(parsing: SourceFile(path: "a.snow", text: formatted))
            let checks: [(String, [String], [String])] = [
                ("a second run", lines(formatted), lines(after.formatted ?? "\(after.diagnostics.map(\.message))")),
                ("comments", comments(before), comments(after)),
                ("the tree", meaning(before), meaning(after)),
                ("the checked API", checked(before), checked(after)),
            ]
            for (name, expected, actual) in checks where expected != actual {
                let index = zip(expected, actual).prefix { $0 == $1 }.count
                let near = max(0, index - 3)
                return XCTFail(
                    "round \(round), \(name): \(expected[near...].prefix(7)) became \(actual[near...].prefix(7))")
            }
        }
        XCTAssertGreaterThan(formattedCount, rounds / 4)
    }

    private func lines(_ text: String) -> [String] { text.components(separatedBy: "\n") }

    private func comments(_ tree: SyntaxTree) -> [String] {
        tree.comments.map { tree.file.text($0.span).split(whereSeparator: \.isWhitespace).joined(separator: " ") }
    }

    private func checked(_ tree: SyntaxTree) -> [String] {
        let specs = CheckedSpecs([tree])
        return specs.api.map(outline) ?? specs.diagnostics.map(\.id)
    }

    private func meaning(_ tree: SyntaxTree) -> [String] { outline(of: (tree.keysLines, tree.declarations)) }
}

/// Every value inside `subject` except places in the source, so that no property can be forgotten in a comparison.
func outline(of subject: Any) -> [String] {
    var parts: [String] = []
    func visit(_ value: Any) {
        if value is Span || value is Location || value is SourceFile { return }
        let mirror = Mirror(reflecting: value)
        if mirror.children.isEmpty { return parts.append("\(value)") }
        var children = Array(mirror.children)
        if mirror.displayStyle == .dictionary {
            children.sort {
                "\(Mirror(reflecting: $0.value).children.first!.value)"
                    < "\(Mirror(reflecting: $1.value).children.first!.value)"
            }
        }
        for child in children {
            if mirror.displayStyle == .enum, let label = child.label { parts.append(label) }
            visit(child.value)
        }
    }
    visit(subject)
    return parts
}
