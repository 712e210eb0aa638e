#if os(Linux)
import Foundation
import TestServer
import XCTest

@testable import SnowRuntime

/// The content codings of the libcurl transporter.
final class DecompressionTests: XCTestCase {
    private static let text = "snow snow snow snow"
    private static let gzip = Data(base64Encoded: "H4sIAAAAAAAAAyvOyy9XKEYhAO7LQvETAAAA")!
    private static let samples: [(coding: String, bytes: Data)] =
        [("gzip", gzip), ("X-GZIP", gzip), ("gzip, aws-chunked", gzip)]
        + [
            ("deflate", "eJwrzssvVyhGIQBK0Qd9"), ("deflate", "K87LL1coRiEA"), ("br", "GxIA+I1Utb90m7srkLdQJwogBw=="),
            ("zstd", "KLUv/QRYXQAAKHNub3cgAQCQixYJNkGq"),
            ("br, gzip", "H4sIAAAAAAAAA5MWYvjRG7J1f8ns3doTtgeocymwAwC6rzF6EwAAAA=="),
        ].map { ($0, Data(base64Encoded: $1)!) }

    private let transporter = CurlTransporter()

    private func body(_ chunks: [Data], coding: String) throws -> ResponseBody {
        let head = ResponseHead(statusCode: 200, headers: ["Content-Encoding": coding])
        return try Decompression.body(of: TransportResponse(head: head, body: ResponseBody(chunks: chunks)))
    }

    private func fetch(_ bytes: Data, coding: String, method: String = "GET") async throws -> String {
        let server = try TestServer(ServerReply(headers: ["Content-Encoding": coding], data: bytes))
        return try await transporter.send(TransportRequest(server.url, method: method)).text()
    }

    func testEachCodingDecodesHoweverItIsSplit() async throws {
        for (coding, bytes) in Self.samples {
            let whole = try await fetch(bytes, coding: coding)
            let bytewise = try await body(bytes.map { Data([$0]) }, coding: coding).collect(upTo: 100)
            XCTAssertEqual([whole, String(decoding: bytewise, as: UTF8.self)], [Self.text, Self.text], coding)
        }
    }

    func testDataCutShortAnywhereIsAnError() async throws {
        for (coding, bytes) in Self.samples {
            await assertFails(.connectionLost, note: coding) { try await fetch(bytes.dropLast(), coding: coding) }
            for length in 1..<bytes.count {
                await assertFails(.connectionLost, note: "\(length) bytes of \(coding)") {
                    try await body([bytes.prefix(length)], coding: coding).collect(upTo: 100)
                }
            }
        }
    }

    func testDamagedDataIsAnError() async throws {
        for coding in ["gzip", "deflate", "br", "zstd"] {
            await assertFails(.invalidResponse, note: coding) {
                try await fetch(Data(repeating: 0xFF, count: 40), coding: coding)
            }
        }
        await assertFails(.invalidResponse) { try await fetch(Self.gzip, coding: "gzip, gzip, gzip, gzip, gzip") }
    }

    func testStreamsInARowAreJoinedAndPaddingIsIgnored() async throws {
        let twice = try await fetch(Self.gzip + Self.gzip + Data([0, 0x1F]), coding: "gzip")
        XCTAssertEqual(twice, Self.text + Self.text)
    }

    func testAnEmptyBodyAndAnUnknownCodingChangeNothing() async throws {
        let empty = try await [fetch(Data(), coding: "gzip"), fetch(Self.gzip, coding: "br", method: "HEAD")]
        XCTAssertEqual(empty, ["", ""])
        for coding in ["UTF-8", "aws-chunked", "identity", ""] {
            let text = try await fetch(Data("plain".utf8), coding: coding)
            XCTAssertEqual(text, "plain", coding)
        }
    }

    func testAFewBytesThatExpandWithoutEndComeInSmallChunks() async throws {
        let hundredMillionZeros = """
            y///PwAkAOKxQHLv//j//weABEAcFoDu/R////8AkACIwwLQvf/j//8fABIAcVgAuvd//P//A0ACIA4LQPf+j///fwBIAMRhAeje//H//w8A\
            CYA4LADd+z/+//8BIAEQhwWge//H//8/ACQA4rAAdO//+P//B4AEQBwWgO79H////wCQAIjDAtC9/8t/8DoAEgBxWAC62HU=
            """
        var (total, largest) = (0, 0)
        for try await chunk in try body([XCTUnwrap(Data(base64Encoded: hundredMillionZeros))], coding: "br") {
            (total, largest) = (total + chunk.count, max(largest, chunk.count))
        }
        XCTAssertEqual([total, largest], [100_000_000, 65_536])
    }

    func testARequestsOwnAcceptEncodingStands() async throws {
        let server = try TestServer(.status(204))
        _ = try await transporter.send(TransportRequest(server.url, headers: ["accept-encoding": "br"])).data()
        XCTAssertEqual(server.requests.first?["Accept-Encoding"], "br")
    }
}
#endif
