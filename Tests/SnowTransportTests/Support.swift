import Foundation
import TestSupport
import XCTest

@testable import SnowRuntime

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// The transporter that apps on this platform get, trusting `roots` too.
func platformTransporter(trusting roots: [Data] = []) -> any PinningTransporter & SocketTransporter {
    #if os(Linux)
    CurlTransporter(trustedRoots: roots)
    #else
    URLSessionTransporter(trustedRoots: roots)
    #endif
}

func requireTools() throws -> String {
    guard let tools = Project.tools else { throw XCTSkip("needs the servers that Tests/run installs") }
    return tools
}

extension ServerProcess {
    func transporter() throws -> any PinningTransporter & SocketTransporter {
        platformTransporter(trusting: [try file("ca.pem")])
    }

    func keyPin(_ name: String) throws -> Pin { .publicKey(sha256: try folder.read("\(name).pin")) }

    func certificatePin(_ name: String) throws -> Pin { .certificate(try file("\(name).der")) }
}

extension TransportRequest {
    init(
        _ url: URL, method: String = "GET", headers: [String: String] = [:], body: RequestBody? = nil,
        timeout: TimeInterval = 120, policy: PinPolicy? = nil
    ) {
        var request = URLRequest(url: url)
        request.httpMethod = method
        request.timeoutInterval = timeout
        for (name, value) in headers { request.setValue(value, forHTTPHeaderField: name) }
        self.init(request, body: body, pinPolicy: policy)
    }
}

extension TransportResponse {
    func data() async throws -> Data { try await body.collect(upTo: .max) }

    func text() async throws -> String { String(decoding: try await data(), as: UTF8.self) }
}

@discardableResult
func assertFails<Value>(
    _ kinds: TransportError.Kind..., note: String = "", file: StaticString = #filePath, line: UInt = #line,
    _ work: () async throws -> Value
) async -> TransportError? {
    do {
        XCTFail("\(note) gave \(try await work()) instead of \(kinds)", file: file, line: line)
    } catch let error as TransportError where kinds.contains(error.kind) {
        return error
    } catch {
        XCTFail(
            "\(note) threw \((error as? TransportError)?.kind as Any) '\(error)' instead of \(kinds)", file: file,
            line: line)
    }
    return nil
}

func assertCancelled<Value>(_ task: Task<Value, any Error>, file: StaticString = #filePath, line: UInt = #line) async {
    let result = await task.result
    if case .failure(is CancellationError) = result { return }
    XCTFail("ended with \(result)", file: file, line: line)
}

/// Bytes that do not compress, and in which a shifted or repeated run shows.
func noise(_ count: Int, seed: UInt64 = 1) -> Data {
    var random = SeededRandom(seed: seed)
    let block = Data((0..<min(count, 10_007)).map { _ in UInt8(truncatingIfNeeded: random.next()) })
    var data = Data(capacity: count)
    while data.count < count { data.append(block.prefix(count - data.count)) }
    return data
}

extension SeededRandom {
    /// `bytes` with a few edits, favouring the bytes in `alphabet`.
    mutating func mutate(_ bytes: [UInt8], alphabet: [UInt8]) -> [UInt8] {
        var bytes = bytes
        for _ in 0...below(4) where !bytes.isEmpty {
            let at = below(bytes.count)
            let byte = chance(70) ? pick(alphabet) : UInt8(below(256))
            switch below(5) {
            case 0: bytes[at] = byte
            case 1: bytes.insert(byte, at: at)
            case 2: bytes.removeSubrange(at..<min(bytes.count, at + 1 + below(4)))
            case 3: bytes.insert(contentsOf: bytes[at..<min(bytes.count, at + below(30))], at: below(bytes.count))
            default: bytes[at] ^= 1 << UInt8(below(8))
            }
        }
        return bytes
    }

    mutating func split(_ bytes: [UInt8]) -> [Data] {
        var rest = Data(bytes)
        var pieces: [Data] = []
        while !rest.isEmpty {
            pieces.append(rest.prefix(below(12)))
            rest = rest.dropFirst(pieces.last!.count)
        }
        return pieces
    }
}
