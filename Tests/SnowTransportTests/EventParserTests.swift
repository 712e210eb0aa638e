import Foundation
import TestSupport
import XCTest

@testable import SnowRuntime

final class EventParserTests: XCTestCase {
    struct Outcome: Equatable {
        var events: [ServerEvent<Data>] = []
        var isTooLarge = false
    }

    func parse(_ chunks: [Data], _ format: EventParser.Format = .serverSentEvents, limit: Int = 1000) -> Outcome {
        var parser = EventParser(format: format, limit: limit)
        var outcome = Outcome()
        do {
            for var chunk in chunks {
                while let event = try parser.next(from: &chunk) { outcome.events.append(event) }
            }
            if let last = try parser.finish() { outcome.events.append(last) }
        } catch {
            XCTAssertEqual((error as? TransportError)?.kind, .tooLarge)
            outcome.isTooLarge = true
        }
        return outcome
    }

    func event(_ data: String, name: String = "message", id: String? = nil, retry: Double? = nil) -> ServerEvent<Data> {
        ServerEvent(name: name, id: id, retry: retry, data: Data(data.utf8))
    }

    func assertParses(_ text: String, _ format: EventParser.Format, to events: [ServerEvent<Data>]) {
        let bytes = Data(text.utf8)
        for cut in 0...bytes.count {
            let outcome = parse([bytes.prefix(cut), bytes.dropFirst(cut)], format)
            XCTAssertEqual(outcome, Outcome(events: events), "\(text.debugDescription) cut at \(cut)")
        }
    }

    func testServerSentEventsCutAnywhere() {
        let cases: [(String, [ServerEvent<Data>])] = [
            ("data: a\n\ndata:b\n\n", [event("a"), event("b")]),
            ("data: a\r\ndata: b\r\n\r\n", [event("a\nb")]),
            ("data: a\rdata: b\r\r", [event("a\nb")]),
            ("data:  two spaces: 雪\n\n", [event(" two spaces: 雪")]),
            (": comment\n\n\n\ndata: a\n:x\n\n", [event("a")]),
            ("\u{FEFF}data: a\n\n\u{FEFF}data: b\n\n", [event("a")]),
            ("\u{FEFF}\u{FEFF}data: a\n\n", []),
            ("data\n\ndata\ndata\n\n", [event(""), event("\n")]),
            ("data: a\n\ndata: cut short\n", [event("a")]),
            ("Data: a\ndata : b\nother: c\n\n", []),
            ("event: add\ndata: a\n\ndata: b\n\n", [event("a", name: "add"), event("b")]),
            ("event: lost\n\ndata: a\n\n", [event("a")]),
            ("id: 1\ndata: a\n\ndata: b\n\nid\ndata: c\n\n", [event("a", id: "1"), event("b", id: "1"), event("c")]),
            ("id: 1\n\nid: 2\0\ndata: a\n\n", [event("a", id: "1")]),
            (
                "retry: 1500\nretry: -1\nretry: 2s\nretry\nretry: 99999999999999999999\ndata: a\n\n",
                [event("a", retry: 1.5)]
            ),
        ]
        for (text, events) in cases { assertParses(text, .serverSentEvents, to: events) }
    }

    func testLinesCutAnywhere() {
        let cases: [(String, [String])] = [
            ("{}\n[1]\n", ["{}", "[1]"]),
            ("\u{FEFF}1\r\n\r\n \n2", ["1", "2"]),
            ("{\r\"a\":1}\n", ["{\r\"a\":1}"]),
            ("\u{1E}1\n\u{1E}2\n", ["1", "2"]),
            ("", []),
        ]
        for (text, lines) in cases { assertParses(text, .lines, to: lines.map { event($0) }) }
    }

    func testTheLimitIsOnOneEvent() {
        let many = String(repeating: "data: 12345\ndata: 6789\n\n: a comment\n", count: 100)
        XCTAssertEqual(parse([Data(many.utf8)], limit: 10).events.count, 100)
        XCTAssertEqual(parse([Data(many.utf8)], limit: 9), Outcome(isTooLarge: true))
        XCTAssertEqual(
            parse([Data("12345\r\n123456\n".utf8)], .lines, limit: 5),
            Outcome(events: [event("12345")], isTooLarge: true))
        for endless in [":" + String(repeating: "x", count: 100), String(repeating: "data\n", count: 100)] {
            XCTAssertEqual(parse([Data(endless.utf8)], limit: 10), Outcome(isTooLarge: true))
        }
    }

    func testMutatedStreamsParseAlikeHoweverTheyAreSplit() {
        var random = SeededRandom(seed: 4)
        let sample = Array(
            "\u{FEFF}: hi\r\nevent: a\rid: 7\nretry: 10\ndata: {\"é\":1}\r\ndata\n\ndata: 2\r\n\r\n{\"b\":3}\n".utf8)
        var (events, refusals) = (0, 0)
        for round in 0..<3000 {
            let bytes = random.mutate(sample, alphabet: Array("\r\n: \0dat".utf8) + [0xEF, 0x1E])
            let format: EventParser.Format = random.chance(70) ? .serverSentEvents : .lines
            let limit = random.pick([3, 12, 1000])
            let whole = parse([Data(bytes)], format, limit: limit)
            XCTAssertEqual(parse(random.split(bytes), format, limit: limit), whole, "round \(round)")
            XCTAssertTrue(whole.events.allSatisfy { $0.data.count <= limit }, "round \(round)")
            events += whole.events.count
            refusals += whole.isTooLarge ? 1 : 0
        }
        XCTAssertGreaterThan(events, 2000)
        XCTAssertGreaterThan(refusals, 500)
    }
}
