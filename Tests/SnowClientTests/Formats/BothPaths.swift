import Foundation
import XCTest

@testable import SnowRuntime

/// Snow's own reader and writer, and a service's custom coders.
private let paths = [JSONCoders.standard, JSONCoders(decoder: JSONDecoder(), encoder: sortingEncoder())]

private func sortingEncoder() -> JSONEncoder {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return encoder
}

func moment(_ text: String) -> Date { Timestamp.date(from: text)! }

/// Reads `json` as `value` on every path, and writes that as `written`, or else as `json` again.
func assertCodes<Value: Codable & Equatable>(
    _ json: String, _ value: Value, written: String? = nil, file: StaticString = #filePath, line: UInt = #line
) throws {
    let data = Data(json.utf8)
    XCTAssertEqual(try JSONDecoder().decode(Value.self, from: data), value, json, file: file, line: line)
    for coders in paths {
        XCTAssertEqual(try coders.decode(Value.self, from: data), value, json, file: file, line: line)
        XCTAssertEqual(
            String(decoding: try coders.encode(value), as: UTF8.self), written ?? json, file: file, line: line)
    }
}

func assertRefuses<Value: Decodable>(
    _ json: String, as type: Value.Type, _ message: String, file: StaticString = #filePath, line: UInt = #line
) {
    for coders in paths {
        XCTAssertThrowsError(try coders.decode(type, from: Data(json.utf8)), json, file: file, line: line) {
            XCTAssertEqual(Mismatch.explain($0), message, file: file, line: line)
        }
    }
}
