import Foundation
import XCTest

@testable import SnowRuntime

/// A model whose fields are on the heap must behave as one that stores them.
final class BoxedModelTests: XCTestCase {
    func testNoTypeIsLarge() {
        let word = MemoryLayout<Int>.size
        XCTAssertEqual(MemoryLayout<Everything>.size, word)
        XCTAssertEqual(MemoryLayout<ChargeOrID>.size, word)
        for size in [MemoryLayout<Invoice>.size, MemoryLayout<Charge>.size, MemoryLayout<Method>.size] {
            XCTAssertLessThanOrEqual(size, 16 * 24)
        }
    }

    func testAChangeToACopyLeavesTheOriginal() {
        let original = Everything(text: "a", epochs: [sampleDate], next: Everything(int: 1))
        var copy = original
        XCTAssertEqual(copy, original)
        copy.next?.int? += 1
        copy.epochs.append(sampleDate)
        copy[keyPath: \.text] = "b"
        XCTAssertEqual(copy, Everything(text: "b", epochs: [sampleDate, sampleDate], next: Everything(int: 2)))
        XCTAssertEqual(original, Everything(text: "a", epochs: [sampleDate], next: Everything(int: 1)))
        XCTAssertEqual(
            Set([original, copy, Everything(text: "a", epochs: [sampleDate], next: Everything(int: 1))]).count, 2)
        XCTAssertNotEqual(original.hashValue, copy.hashValue)
        XCTAssertEqual(Everything().text, nil)
    }

    func testCopiesChangeOnSeveralThreads() async throws {
        let shared = Everything(stocks: ["a": nil])
        let counts = await together(64) { index in
            var copy = shared
            for step in 0..<index { copy.stocks["\(step)"] = Stock(count: 1) }
            return copy.stocks.count
        }
        XCTAssertEqual(try counts.map { try $0.get() }, Array(1...64))
        XCTAssertEqual(shared.stocks.count, 1)
    }

    func testAnArrayGrowsInPlace() {
        var model = Everything()
        model.epochs.reserveCapacity(100)
        let address = model.epochs.withUnsafeBufferPointer { $0.baseAddress }
        for _ in 0..<100 {
            model.epochs.append(sampleDate)
            XCTAssertEqual(model.epochs.withUnsafeBufferPointer { $0.baseAddress }, address)
        }
    }

    func testItPrintsAsAStruct() {
        let node = Node(label: "a", next: Node())
        XCTAssertEqual(
            "\(node)",
            #"Node(kind: "node", label: "a", next: Optional(SnowClientTests.Node(kind: "node", label: "none", next: nil)))"#
        )
        XCTAssertEqual(Mirror(reflecting: node).displayStyle, .struct)
        XCTAssertEqual("\(ChargeOrID.id("ch")) \(Level.unknown(3))", #"id("ch") unknown(3)"#)
    }

    func testAnAppsInitializerMayAssignTheFieldsOneByOne() {
        XCTAssertEqual(Page(only: "a"), Page(items: ["a"], next: nil))
        XCTAssertEqual(Node(labelled: "a"), Node(label: "a"))
    }

    func testAnExpandedReplyDecodesComparesHashesAndEncodesOnASmallStack() async throws {
        let party = #"{"home":{"city":"Oslo"},"name":"N"}"#
        let charge = #"{"card":{"owner":\#(party)},"id":"ch","invoice":"#
        let reply = nested(5, #"{"charge":\#(charge)"#, #""in""#, #"},"id":"in","shipping":\#(party),"tags":[]}"#)
        let (isEqual, distinct, sent) = try await onSmallStack {
            let own = try JSONCoders.standard.decode(Invoice.self, from: reply)
            let plain = try JSONDecoder().decode(Invoice.self, from: reply)
            return (own == plain, Set([own, plain]).count, try JSONCoders.standard.encode(own))
        }
        XCTAssertTrue(isEqual)
        XCTAssertEqual(distinct, 1)
        XCTAssertEqual(sent, reply)
    }
}

extension Page {
    fileprivate init(only item: Item) {
        items = []
        items.append(item)
    }
}

extension Node {
    fileprivate init(labelled label: String) { self.label = label }
}
