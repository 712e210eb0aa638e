import Foundation
import SnowAnalysis
import SnowFormat
import SnowOpenAPI
import SnowSemantics
import SnowSyntax
import TestSupport
import XCTest

final class SyncPropertyTests: XCTestCase {
    private let rounds = UInt64(fuzzRounds(40))

    /// Returns whether it holds.
    private func assertSameWire(_ checkout: Checkout, _ spec: ImportedSpec, _ context: @autoclosure () -> String) throws
        -> Bool
    {
        let (own, fresh) = try (WirePrint.of(XCTUnwrap(checkout.checked.api)), WirePrint.of(spec.printed.checked.draft))
        XCTAssertEqual(Set(own).symmetricDifference(fresh).sorted(), [], context())
        return own == fresh
    }

    func testWithoutEditsTheWireIsThatOfAFreshImport() throws {
        for seed in 0..<rounds {
            var document = RandomDocument(seed: seed)
            var checkout = Checkout(importing: try importing(document.text))
            for step in 0..<6 {
                for _ in 0...step { document.change() }
                let (spec, before) = (try importing(document.text), checkout)
                let conflicts = try checkout.sync(with: spec.printed)
                func context() -> String {
                    let base = before.base.checked.trees.compactMap(\.formatted).joined()
                    return
                        "seed \(seed), step \(step)\nBASE\n\(base)\nDOCUMENT\n\(spec.files.map(\.text).joined())\nSPECS\n\(before.text)\nMERGED\n\(checkout.text)"
                }
                XCTAssertEqual(conflicts.map(\.message), [], context())
                guard conflicts.isEmpty, try assertSameWire(checkout, spec, context()) else { break }
                XCTAssertEqual(checkout.checked.trees.map(\.formatted), checkout.checked.trees.map(\.file.text))
            }
        }
    }

    func testNoEditIsLost() throws {
        var (markCount, conflictCount) = (0, 0)
        for seed in 0..<rounds {
            var (document, editor) = (RandomDocument(seed: seed), RandomEditor(seed: seed))
            var checkout = Checkout(importing: try importing(document.text))
            for step in 0..<4 {
                for _ in 0..<8 { editor.edit(&checkout) }
                for _ in 0..<4 { document.change() }
                let (spec, before) = (try importing(document.text), checkout)
                conflictCount += try checkout.sync(with: spec.printed).count
                let base = before.base.checked.trees.compactMap(\.formatted).joined()
                let context =
                    "seed \(seed), step \(step)\nBASE\n\(base)\nDOCUMENT\n\(spec.files.map(\.text).joined())\nSPECS\n\(before.text)\nMERGED\n\(checkout.text)"
                let api = try XCTUnwrap(checkout.checked.api, context)
                let text = checkout.text
                XCTAssertEqual(editor.marks.filter { !text.contains($0) && before.text.contains($0) }, [], context)
                let known = Set(before.base.checked.draft.operations.map(\.route))
                XCTAssertEqual(
                    Set(api.operations.map(\.route)).intersection(editor.deletedRoutes).intersection(known), [], context
                )
                for (model, key) in editor.deletedFields {
                    func has(_ api: API) -> Bool {
                        let type = api.types.first { $0.qualifiedName == model }
                        return type?.model?.spreads.isEmpty == true
                            && type?.model?.fields.contains { $0.wireKey == key } == true
                    }
                    XCTAssertFalse(
                        has(api) && has(before.base.checked.draft) && has(spec.printed.checked.draft),
                        "\(model).\(key), \(context)")
                }
                editor.forgetDeletions()
                let merged = checkout.files
                XCTAssertEqual(try checkout.sync(with: spec.printed).map(\.message), [], context)
                XCTAssertEqual(checkout.files, merged, context)
            }
            markCount += editor.marks.count
        }
        XCTAssertGreaterThan(markCount, 5 * Int(rounds))
        XCTAssertGreaterThan(conflictCount, 0)
    }

    /// The folder holds successive revisions of one real document, in the order of their names.
    func testARealHistory() throws {
        guard let folder = ProcessInfo.processInfo.environment["SNOW_OPENAPI_HISTORY"] else {
            throw XCTSkip("SNOW_OPENAPI_HISTORY is not set")
        }
        var checkout: Checkout?
        for name in try FileManager.default.contentsOfDirectory(atPath: folder).sorted() {
            let spec = try importing(String(contentsOfFile: "\(folder)/\(name)", encoding: .utf8))
            var current = checkout ?? Checkout(importing: spec)
            XCTAssertEqual(try current.sync(with: spec.printed).map(\.message), [], name)
            checkout = try assertSameWire(current, spec, name) ? current : nil
        }
    }
}
