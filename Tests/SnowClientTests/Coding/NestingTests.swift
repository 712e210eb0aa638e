import Foundation
import SnowTesting
import TestServer
import XCTest

@testable import SnowRuntime

final class NestingTests: XCTestCase {
    private func shapes(_ data: Data) -> ShapesService {
        let transporter = TestTransporter(responses: [.success(.init(data: data))])
        return ShapesService(baseUrl: URL(string: "https://api.test")!, transporter: transporter)
    }

    /// Each level is read as a `Sum` first, which fails only after its operand.
    func testVariantsThatShareARecursiveKeyReadItOnce() async throws {
        let json = nested(40, #"{"operand":"#, "1", #","times":2}"#)
        let term = (0..<40).reduce(Term.number(1)) { term, _ in .product(Product(operand: term, times: 2)) }
        check(try await shapes(json).term(), term)
        XCTAssertEqual(try JSONDecoder().decode(Term.self, from: json), term)
        try await expectError(.failedToMapResponse, mentioning: "matches no variant of Term") {
            try await shapes(nested(40, #"{"operand":"#, "true", #","times":2}"#)).term()
        }
    }

    func testUnionsAtDifferentPlacesStayApart() throws {
        let json = #"[["a","live"],{"0":["b"],"1":{"0":"c"},"Index 0":"d"},[["e"]]]"#
        let branch = try JSONDecoder().decode(Branch.self, from: Data(json.utf8))
        XCTAssertEqual(try encoded(branch), json)
    }

    func testAVariantThatFailsLateReadsEachLevelAFewTimes() throws {
        let witness = Tracer.Witness()
        let chain = nested(15, #"{"tracer":1,"next":"#, "null", "}")
        _ = try Tracer.$witness.withValue(witness) { try JSONCoders.standard.decode(Chain.self, from: chain) }
        XCTAssertTrue((15...3 * 15).contains(witness.count.value), "\(witness.count.value)")
    }

    func testTheDeepestRepliesAreReadAndSentBackOnASmallStack() async throws {
        let term = nested(512, #"{"operand":"#, "1", #","plus":2}"#)
        let node = nested(511, #"{"kind":"node","label":"","next":"#, #"{"kind":"node","label":""}"#, "}")
        let arrays = nested(512, "[", #""\"]""#, "]")
        let pet = nested(1, #"{"a":"#, String(decoding: nested(511, "[", "1.5", "]"), as: UTF8.self), #","type":"?"}"#)
        let echoes = try await onSmallStack {
            func echo<Value: Codable>(_ type: Value.Type, _ data: Data) throws -> Bool {
                let value = try JSONCoders.standard.decode(type, from: data)
                let wrapped = JSONObject(members: [.init(name: "a", value: value)])
                return try JSONCoders.standard.encode(value) == data
                    && JSONCoders.standard.encode(wrapped) == Data(#"{"a":"#.utf8) + data + Data("}".utf8)
            }
            return try [
                echo(Term.self, term), echo(Node.self, node), echo(JSON.self, term), echo(JSON.self, arrays),
                echo(Branch.self, arrays), echo(Pet.self, pet),
            ]
        }
        XCTAssertEqual(echoes, Array(repeating: true, count: 6))
    }

    func testCustomCodersAndParametersTakeDeepValuesOnASmallStack() async throws {
        let reply = nested(500, #"{"kind":"node","label":"","next":"#, #"{"kind":"node","label":""}"#, "}")
        let (length, pairs) = try await onSmallStack {
            let coders = JSONCoders(decoder: JSONDecoder(), encoder: JSONEncoder())
            let node = try coders.decode(Node.self, from: reply)
            return (try coders.encode(node).count, try _Call.Argument(name: "a", value: node).pairs().count)
        }
        XCTAssertEqual(length, reply.count)
        XCTAssertEqual(pairs, 2 * 501)
    }

    func testPastTheLimitBothDirectionsThrowOnASmallStack() async throws {
        let causes = try await onSmallStack {
            let custom = JSONCoders(decoder: JSONDecoder(), encoder: JSONEncoder())
            let deep = (0..<513).reduce(JSON.null) { inner, _ in [inner] }
            let works: [() throws -> Any] = [
                { try JSONCoders.standard.decode(JSON.self, from: nested(513, "[", "", "]")) },
                { try JSONCoders.standard.decode(Node.self, from: nested(100_000, #"{"next":"#, "", "")) },
                { try custom.decode(JSON.self, from: nested(513, "[", "", "]")) },
                { try JSONCoders.standard.encode(deep) }, { try custom.encode(deep) },
                { try ParameterValue.reducing(deep) { $0.scalars } },
            ]
            return works.map { work in
                do { return "\(type(of: try work()))" } catch { return Mismatch.explain(error) }
            }
        }
        XCTAssertEqual(causes, Array(repeating: "the JSON is nested more than 512 levels deep", count: 6))
    }

    func testANumberThatDoesNotFitNamesItsPlace() async throws {
        for (item, place) in [
            (#"{"count":1.5}"#, "items[1].count: expected Int32, found a number with a fraction"),
            (#"{"count":3000000000}"#, "items[1].count: expected Int32, found a number that is out of range"),
            (#"{"count":1,"sizes":[1,1e99]}"#, "items[1].sizes[1]: expected Int, found a number that is out of range"),
        ] {
            try await expectError(.failedToMapResponse, mentioning: place) {
                try await shapes(Data(#"{"items":[{"count":1},\#(item)]}"#.utf8)).shelf()
            }
        }
        try await expectError(.failedToMapResponse, mentioning: "b[2]: expected Int, found a number with a fraction") {
            try await shapes(Data(#"{"a":[1],"b":[1,null,3.5]}"#.utf8)).counts()
        }
    }
}
