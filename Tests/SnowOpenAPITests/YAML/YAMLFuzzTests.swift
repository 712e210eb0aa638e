import SnowJSON
import SnowYAML
import TestSupport
import XCTest

final class YAMLFuzzTests: XCTestCase {
    /// Whatever is read must be valid JSON that reads back the same, and an error must lie inside the text.
    func testMutatedSamples() throws {
        var random = SeededRandom(seed: 6)
        let fragments = [
            ": ", "- ", "? ", "\n", "\n  ", "\t", "\r", "[", "]", "{", "}", ",", "'", "\"", "\\", "\\u", "#", " #", "|",
            ">+", "|1", "&a ", "*a", "!", "!!int ", "!<", "<<: ", "---\n", "...", "%", "é", "0x", "1e", ".",
        ]
        var accepted = 0
        for _ in 0..<20_000 {
            var bytes = Array(random.pick(YAMLTests.samples).yaml.utf8)
            for _ in 0...random.below(3) {
                let start = random.below(bytes.count + 1)
                let end = min(bytes.count, start + random.pick([0, 0, 1, 4, 1000]))
                let other = random.chance(10) ? random.pick(YAMLTests.samples).yaml : random.pick(fragments)
                bytes.replaceSubrange(start..<end, with: other.utf8)
            }
            let source = String(decoding: bytes, as: UTF8.self)
            do {
                let json = try readYAML(source).text()
                XCTAssertEqual(try? JSONValue(parsing: Array(json.utf8)).text(), json, source.debugDescription)
                XCTAssertEqual(try? readYAML(json).text(), json, source.debugDescription)
                accepted += 1
            } catch {
                XCTAssert((0...source.utf8.count).contains(error.offset), source.debugDescription)
            }
        }
        XCTAssert((4_000...16_000).contains(accepted), "\(accepted) were accepted, so one outcome is barely tried")
    }
}
