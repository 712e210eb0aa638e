import Foundation
import SnowRuntime
import TestServer
import TestSupport
import XCTest

/// The `extern` of the specs.
struct Money: Codable, Hashable, Sendable {
    let cents: Int

    init(cents: Int) { self.cents = cents }
    init(from decoder: any Decoder) throws { cents = try Int(from: decoder) }
    func encode(to encoder: any Encoder) throws { try "\(cents)c".encode(to: encoder) }
}

extension Session: AccessTokenConvertible {
    func convert() -> AccessToken? { AccessToken(token) }
}

let samplePost = Post(id: 7, userId: 1, title: "Hi")
let samplePostJSON = #"{"id":7,"status":"draft","title":"Hi","user_id":1}"#
let sampleDate = Date(timeIntervalSince1970: 1_581_413_428)
let pngBytes = Data([0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A, 0, 0xFF])

func randomBytes(_ count: Int) -> Data {
    var random = SeededRandom(seed: UInt64(count))
    return (0..<count / 8 + 1).map { _ in random.next() }.withUnsafeBytes { Data($0.prefix(count)) }
}

/// `XCTAssertEqual` for a value that has to be awaited.
func check<Value: Equatable>(_ actual: Value, _ expected: Value, file: StaticString = #filePath, line: UInt = #line) {
    XCTAssertEqual(actual, expected, file: file, line: line)
}

@discardableResult
func expectError<Value>(
    _ type: SnowError.ErrorType, mentioning text: String = "", file: StaticString = #filePath, line: UInt = #line,
    _ work: () async throws -> Value
) async throws -> SnowError {
    let error = try await failure(SnowError.self, file: "\(file)", line: Int(line), work)
    XCTAssertEqual(error.type, type, error.description, file: file, line: line)
    XCTAssertTrue(text.isEmpty || error.description.contains(text), error.description, file: file, line: line)
    return error
}

func expectCancellation<Value>(of task: Task<Value, any Error>, file: String = #fileID, line: Int = #line) async throws
{
    task.cancel()
    _ = try await failure(CancellationError.self, file: file, line: line) { try await task.value }
}

/// Runs `count` calls at once, and gives their outcomes in order.
func together<Value: Sendable>(_ count: Int, _ call: @escaping @Sendable (Int) async throws -> Value) async
    -> [Result<Value, any Error>]
{
    var outcomes: [Result<Value, any Error>] = []
    for task in (0..<count).map({ index in Task { try await call(index) } }) { outcomes.append(await task.result) }
    return outcomes
}

extension TestServer {
    var last: RecordedRequest { requests[requests.count - 1] }
}
