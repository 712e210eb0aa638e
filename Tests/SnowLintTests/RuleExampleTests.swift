import SnowDiff
import SnowLint
import SnowSyntax
import SpecSupport
import TestSupport
import XCTest

final class RuleExampleTests: XCTestCase {
    func testEachRuleFindsItsBadExampleAndPassesItsGoodOne() {
        for rule in Rule.all {
            XCTAssertEqual(lint(rule.bad, [rule.id: .warning]).map(\.id), [rule.id], rule.id)
            XCTAssertEqual(lint(rule.good, [rule.id: .warning]).map(\.message), [], rule.id)
            XCTAssertEqual(lint(rule.bad).isEmpty, !rule.isOnByDefault, rule.id)
            XCTAssertEqual(lint(rule.bad, [rule.id: nil]).map(\.id), [], rule.id)
            XCTAssertEqual(lint(rule.bad, [rule.id: .error]).map(\.severity), [.error], rule.id)
            XCTAssertEqual(format(rule.good), rule.good + "\n", rule.id)
        }
    }

    func testEachErrorGuideShowsItsError() {
        for id in ErrorID.allCases {
            guard let bad = id.guide.bad, let good = id.guide.good else {
                XCTAssert(
                    [.unreadableFile, .invalidEncoding, .invalidConfiguration, .ambiguousType].contains(id), id.rawValue
                )
                continue
            }
            XCTAssertEqual(Set(lint(bad).map(\.id)), [id.rawValue])
            XCTAssertEqual(lint(good).map(\.message), [], id.rawValue)
        }
    }

    func testEachKindOfChangeIsFoundInItsExample() throws {
        for kind in ChangeKind.all {
            XCTAssertEqual(try Change.all(from: api(kind.old), to: api(kind.new)).map(\.kind.id), [kind.id])
        }
    }

    func testIDsAreDistinctAndEachRuleHasItsOwnFile() throws {
        let ids = Rule.all.map(\.id) + ErrorID.allCases.map(\.rawValue) + ChangeKind.all.map(\.id)
        XCTAssertEqual(Set(ids).count, ids.count)
        let files = try Project.files(in: "Sources/SnowLint/Rules", suffix: ".swift")
        XCTAssertEqual(
            files.compactMap { $0.lowercased().split(separator: "/").last.map(String.init) }.sorted(),
            Rule.all.map { $0.id.filter { $0 != "-" } + ".swift" }.sorted())
    }
}
