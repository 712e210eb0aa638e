import Foundation
import SnowRuntime
import TestServer
import XCTest

/// Replies that bend the rules.
final class BentReplyTests: XCTestCase {
    /// What `call` gives on both paths, and the issues that it reports.
    private func answer<Value: Equatable>(
        _ reply: ServerReply, line: UInt = #line, _ call: (TillService) async throws -> Value
    ) async throws -> (value: Value, issues: [String]) {
        let server = try TestServer(reply)
        defer { server.stop() }
        var outcomes: [(value: Value, issues: [String])] = []
        for decoder in [nil, JSONDecoder()] {
            let (till, issues) = (TillService(baseUrl: server.url, decoder: decoder), Shared<[String]>([]))
            till.onDecodingIssue = { issue in issues.withValue { $0.append(issue.description) } }
            outcomes.append((try await call(till), issues.value))
        }
        XCTAssertEqual(outcomes[0].value, outcomes[1].value, line: line)
        XCTAssertEqual(outcomes[0].issues, outcomes[1].issues, line: line)
        return outcomes[0]
    }

    func testAnEmptyStringIsNilAndAnEmptyArrayIsADictionary() throws {
        try assertCodes(
            #"{"day":"","id":"","link":"","links":[""],"note":"","labels":[],"monies":[ ]}"#,
            Unformatted(links: [nil], note: .null, labels: [:], monies: [:]),
            written: #"{"labels":{},"links":[null],"monies":{},"note":null}"#)
        try assertCodes(#"{"placed":"","epoch":"","due":""}"#, Receipt(), written: "{}")
        assertRefuses(#"{"labels":["a"]}"#, as: Unformatted.self, "labels: expected an object, found an array")
        assertRefuses(#"{"count":""}"#, as: Unformatted.self, "count: expected Int, found a string")
    }

    func testLeniencyNeverChangesTheVariantThatWins() throws {
        try assertCodes("[]", Blank.list([]))
        // It wins even with a value that its enum does not know.
        try assertCodes(#"{"value":""}"#, Blank.worded(["value": .unknown("")]))
        try assertCodes(#"{"value":""}"#, Lenient.linked(.init()), written: "{}")
        try assertCodes(#"{"value":[]}"#, Lenient.labelled(.init(value: [:])), written: #"{"value":{}}"#)
    }

    func testAStatedCharset() async throws {
        for (charset, bytes) in [("ISO-8859-1", [0xE9]), ("\"windows-1252\"", [0xE9]), ("utf-8", [0xC3, 0xA9])]
            as [(String, [UInt8])]
        {
            let body = Data(#"{"all":[""#.utf8) + Data(bytes) + Data(#""]}"#.utf8)
            let reply = ServerReply(headers: ["Content-Type": "application/json; charset=\(charset)"], data: body)
            check(try await answer(reply) { try await $0.choice() }.value, .words(.init(all: ["é"])))
        }
    }

    func testLossyFields() async throws {
        let json =
            #"{"data":{"rows":[{"id":1},{"id":"x","rank":"a"},null,{},{"id":2,"rank":[]}],"sums":{"a":"1","b":"?"},"size":"9"}}"#
        let (sheet, issues) = try await answer(.json(json)) { try await $0.sheet() }
        XCTAssertEqual(sheet, Sheet(rows: [Row(id: 1), Row(id: 2)], sums: ["a": 1], size: 20))
        XCTAssertEqual(
            issues,
            [
                "rows[1].id: expected Int, found a string", "rows[2]: expected an object, found null",
                "rows[3].id: the key is missing", "rows[4].rank: expected Int, found an array",
                "sums.b: expected Decimal, found a string in another form",
                "size: expected Int, found a string; '@format(string)' reads it",
            ].map { "Till.sheet: data." + $0 })
        try assertCodes(#"{"rows":7,"sums":"x"}"#, Sheet(), written: #"{"rows":[],"size":20}"#)
    }

    func testOnlyTheVariantThatWinsReportsItsLosses() async throws {
        let clean = try await answer(.json(#"{"all":["a","b"]}"#)) { try await $0.choice() }
        XCTAssertEqual(clean.value, .words(.init(all: ["a", "b"])))
        XCTAssertEqual(clean.issues, [])
        let mixed = try await answer(.json(#"{"all":["a",1,"b"]}"#)) { try await $0.choice() }
        XCTAssertEqual(mixed.value, .words(.init(all: ["a", "b"])))
        XCTAssertEqual(mixed.issues, ["Till.choice: all[1]: expected String, found a number"])
    }

    func testAPathOfKeysAndALossyResult() async throws {
        let bad = [String](repeating: "7", count: 3000).joined(separator: ",")
        let (rows, issues) = try await answer(.json(#"{"data":{"items":[\#(bad),{"id":1}]}}"#)) { try await $0.rows() }
        XCTAssertEqual(rows, [Row(id: 1)])
        XCTAssertEqual(issues, (0..<3000).map { "Till.rows: data.items[\($0)]: expected an object, found a number" })
        for json in ["{}", #"{"data":null}"#, #"{"data":{}}"#, #"{"data":{"items":null}}"#] {
            check(try await answer(.json(json)) { try await $0.rows() }.value, nil)
        }
        try await expectError(.failedToMapResponse, mentioning: "data: expected an object, found an array") {
            try await answer(.json(#"{"data":[]}"#)) { try await $0.rows() }
        }
        check(try await answer(.json(#"{"data":"a"}"#)) { try await $0.text() }.value, #"{"data":"a"}"#)
    }

    func testVerboseLogsEachLoss() async throws {
        let server = try TestServer { request in
            request.target == "/sheet"
                ? .json(#"{"data":{"size":true}}"#)
                : ServerReply(
                    headers: ["Content-Type": "text/event-stream"],
                    data: Data("data: {}\n\ndata: {\"rows\":[1]}\n\n".utf8))
        }
        defer { server.stop() }
        let (till, entries) = (TillService(baseUrl: server.url, verbose: true), Shared<[CallLogEntry]>([]))
        till.logSink = { entry in entries.withValue { $0.append(entry) } }
        _ = try await till.sheet()
        for try await sheet in try await till.events() { XCTAssertEqual(sheet, Sheet()) }
        XCTAssertEqual(entries.value.map { $0.decodingIssues.map(\.path) }, [["data.size"], [], ["rows[0]"]])
        XCTAssert(entries.value[0].description.hasSuffix("\n    left out data.size: expected Int, found a boolean"))
    }

    func testRest() throws {
        let open = Open(
            createdAt: 1, child: Open(extra: ["type": "inner"]), extra: ["a": .null, "extra": [1], "é": true])
        try assertCodes(#"{"a":null,"child":{"type":"inner"},"createdAt":1,"extra":[1],"é":true}"#, open)
        try assertCodes("{}", Open())
        try assertCodes(
            #"{"a":1,"b":"x","name":"n"}"#, Tally(name: "n", counts: ["a": 1]), written: #"{"a":1,"name":"n"}"#)
        let clashing = Note.open(Open(extra: ["createdAt": 5, "type": "other", "a": 1]))
        XCTAssertEqual(
            try JSONDecoder().decode(JSON.self, from: JSONEncoder().encode(clashing)), ["type": "open", "a": 1])
    }

    func testRestLeavesTheTagToItsUnion() throws {
        try assertCodes(#"{"a":1,"name":"n","type":"tally"}"#, Note.tally(Tally(name: "n", counts: ["a": 1])))
        try assertCodes(
            #"{"child":{"type":"inner"},"type":"open"}"#, Note.open(Open(child: Open(extra: ["type": "inner"]))))
    }

    func testRestUnderAKeyStrategy() throws {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let open = try decoder.decode(Open.self, from: Data(#"{"created_at":1,"other_key":2}"#.utf8))
        XCTAssertEqual(open, Open(createdAt: 1, extra: ["other_key": 2]))
    }
}
