#if os(Linux)
import Foundation
import TestSupport
import XCTest

@testable import SnowRuntime

final class FrameReaderTests: XCTestCase {
    struct Outcome: Equatable {
        var outputs: [FrameReader.Output] = []
        var closeCode: Int?
    }

    func read(_ chunks: [Data], limit: Int = 300) -> Outcome {
        var reader = FrameReader(messageLimit: limit)
        var outcome = Outcome()
        do {
            for var chunk in chunks {
                while let output = try reader.next(from: &chunk) { outcome.outputs.append(output) }
            }
        } catch {
            outcome.closeCode = error.code
        }
        return outcome
    }

    static let long = [UInt8](repeating: 7, count: 256)
    static let valid: [([UInt8], [FrameReader.Output])] = [
        ([0x81, 2, 72, 105], [.event(.message(.text("Hi")))]),
        ([0x81, 0, 0x82, 0], [.event(.message(.text(""))), .event(.message(.binary(Data())))]),
        ([0x01, 1, 0xC3, 0x89, 1, 9, 0x00, 0, 0x80, 1, 0xA9], [.ping(Data([9])), .event(.message(.text("é")))]),
        ([0x82, 126, 1, 0] + long, [.event(.message(.binary(Data(long))))]),
        ([0x82, 127, 0, 0, 0, 0, 0, 0, 1, 0] + long, [.event(.message(.binary(Data(long))))]),
        ([0x8A, 0], [.pong(Data())]),
        ([0x88, 0], [.event(.closed(SocketClosure(code: 1005)))]),
        ([0x88, 3, 0x0F, 0xA0, 33], [.event(.closed(SocketClosure(code: 4000, reason: "!")))]),
    ]

    func testValidFramesCutAnywhere() {
        for (bytes, outputs) in Self.valid {
            for cut in 0...bytes.count {
                XCTAssertEqual(read([Data(bytes).prefix(cut), Data(bytes).dropFirst(cut)]), Outcome(outputs: outputs))
            }
        }
    }

    func testEachViolationGetsItsCloseCode() {
        let cases: [(String, [UInt8], Int)] = [
            ("reserved bit", [0xC1, 0], 1002),
            ("unknown type", [0x83, 0], 1002),
            ("masked", [0x81, 0x80, 0, 0, 0, 0], 1002),
            ("fragmented ping", [0x09, 0], 1002),
            ("long ping", [0x89, 126, 0, 126], 1002),
            ("continuation of nothing", [0x80, 0], 1002),
            ("message inside a message", [0x01, 0, 0x81, 0], 1002),
            ("half a close code", [0x88, 1, 3], 1002),
            ("reserved close code", [0x88, 2, 0x03, 0xED], 1002),
            ("invalid text", [0x81, 1, 0xFF], 1007),
            ("text that ends inside a character", [0x81, 3, 0xF0, 0x9F, 0x99], 1007),
            ("invalid close reason", [0x88, 3, 0x03, 0xE8, 0xFF], 1007),
            ("announced too long", [0x82, 127, 255, 255, 255, 255, 255, 255, 255, 255], 1009),
            ("too long together", [0x02, 126, 1, 0] + Self.long + [0x80, 45], 1009),
        ]
        for (name, bytes, code) in cases { XCTAssertEqual(read([Data(bytes)]), Outcome(closeCode: code), name) }
    }

    func testMutatedFramesReadAlikeHoweverTheyAreSplit() {
        var random = SeededRandom(seed: 6455)
        var codes = Set<Int?>()
        for round in 0..<3000 {
            let sample = (0..<4).flatMap { _ in random.pick(Self.valid).0 }
            let bytes = random.mutate(sample, alphabet: [0, 1, 2, 126, 127, 0x80, 0x81, 0x88, 0x89, 0xFF])
            let whole = read([Data(bytes)])
            XCTAssertEqual(read(random.split(bytes)), whole, "round \(round)")
            for case .event(.message(.binary(let data))) in whole.outputs { XCTAssertLessThanOrEqual(data.count, 300) }
            codes.insert(whole.closeCode)
        }
        XCTAssertEqual(codes, [nil, 1002, 1007, 1009])
    }
}
#endif
