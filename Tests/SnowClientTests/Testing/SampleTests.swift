import Foundation
import SnowRuntime
import SnowTesting
import XCTest

struct Tint: Codable, Hashable, Sendable, RawRepresentable {
    let rawValue: String
}

struct Weight: Codable, Hashable, Sendable, SnowSampleable {
    let grams: Int

    static func makeSample(_ index: Int) -> Weight { Weight(grams: 100 + index) }
}

struct Unknowable: Codable, Hashable, Sendable {
    let riddle: String
}

final class SampleTests: LiveTestCase {
    func testEveryFieldIsFilledAsItsNameOrExampleSays() throws {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        let expected = """
            {"avatar_url":"https://example.com/avatar/1.png","created_at":"2025-01-15T09:30:00Z","email":"ada@example.com",\
            "fee":"9.9","id":1,"key1":1,"key2":2,"kind":"traveller","last_seen":"15.01.2025","name":"Ada",\
            "note":"This is the note of sample 1.","pin":1,"tiers":["PRO"]}
            """
        XCTAssertEqual(String(decoding: try encoder.encode(Traveller.sample()), as: UTF8.self), expected)
        XCTAssertEqual(try JSONDecoder().decode(Traveller.self, from: Data(expected.utf8)), .sample())
        XCTAssertEqual(Traveller.sample { $0.name = "Grace" }.name, "Grace")
    }

    func testAListHasDistinctIdentities() {
        XCTAssertEqual(Set(Traveller.samples(300).map(\.id)).count, 300)
        XCTAssertEqual(Set(Homeland.samples(30).map(\.id)).count, 30)
        XCTAssertEqual(Ticket.samples(3).map(\.id), ["AB-1", "AB-1-2", "AB-1-3"])
        XCTAssertEqual(Set(Crate<Traveller>.samples(5).flatMap(\.items).map(\.id)).count, 10)
        XCTAssertEqual(Tier.samples(3), [.free, .pro, .free])
        XCTAssertEqual(Traveller.samples(0), [])
    }

    func testRelativesDifferAndNumbersStayInRange() throws {
        let guide = Guide.sample()
        XCTAssertEqual(Set([guide.id, try XCTUnwrap(guide.mentor).id] + guide.pupils.map(\.id)).count, 4)
        XCTAssert(Guide.samples(500).allSatisfy { $0.age < 100 && $0.minPrice < $0.maxPrice })
    }

    func testAnExternTypeHasAnExampleOrAConformance() {
        let ticket = Ticket.sample()
        XCTAssertEqual([ticket.tint, ticket.border].map(\.rawValue), ["#336699", "#000000"])
        XCTAssertEqual(ticket.weights.map(\.grams), [100, 101])
        XCTAssertNil(ticket.mystery)
    }

    func testRecursionEndsAndVariantsTakeTurns() {
        let journeys = Journey.samples(3)
        guard case .via = journeys[0], case .straight(let leg) = journeys[1] else { return XCTFail("\(journeys)") }
        XCTAssertEqual(journeys[2], .cancelled)
        XCTAssertEqual([leg.type, leg.next?.type, leg.next?.next?.type], ["direct", "type-2004", nil])
        XCTAssertEqual(
            Paint.samples(3), [.tint(Tint(rawValue: "#336699")), .tint(Tint(rawValue: "#336699")), .number(3)])
    }

    func testASampledMockAnswersWhatHasNoAnswer() async throws {
        let mock = TravelServiceMock.sampled()
        check(try await mock.traveller(id: 7), .sample())
        check(try await mock.with(timeout: 1).travellers().body, Traveller.samples(3))
        try await mock.remove(id: 7)
        let page = try await mock.tickets()
        XCTAssertEqual(page.items, page.body.items)
        XCTAssertEqual([page.items.count, page.hasNext ? 1 : 0, mock.travellerCalls[0].id], [2, 0, 7])

        mock.travellerResult = .success(.sample { $0.id = 9 })
        check(try await mock.traveller(id: 7).id, 9)
        try await expectError(
            .missingStub, mentioning: "Unknowable (in Puzzle, under the key \"mystery\") needs an '@example'"
        ) {
            try await mock.puzzles()
        }
        try await expectError(.missingStub) { try await TravelServiceMock().traveller(id: 7) }
    }

    func testASampledMockHasStreamsSocketsAndFiles() async throws {
        let mock = LiveServiceMock.sampled()
        check(try await all(mock.notes()), LiveNote.samples(3))
        check(try await all(mock.namedNotes()).map(\.id), ["1", "2", "3"])
        check(try await all(mock.chat(path: "")), LiveNote.samples(3))
        check(try await mock.export().data(), Data("sample-1".utf8))
    }
}
