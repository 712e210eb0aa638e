#if os(Linux)
import Foundation
import SnowCurlShim

/// Undoes one `Content-Encoding` as the body is read.
///
/// libcurl's own decoding takes a stream that is cut short for a whole one, fails on a coding that it does not know,
/// and while paused keeps all that one read expands to.
final class Decompression {
    /// What a request asks for. Zstandard and Brotli may need a window of many megabytes.
    static let acceptedCodings: String = snow_decoder_exists(.gzip) ? "gzip, deflate" : "identity"

    private static let codings: [String: SnowCoding] = [
        "gzip": .gzip, "x-gzip": .gzip, "deflate": .deflate, "br": .brotli, "zstd": .zstandard,
    ]
    private static let layerLimit = 4
    private static let chunkSize = 65_536

    private let name: String
    private let decoder: OpaquePointer
    private var unread = Data()
    private var isComplete = true

    /// The decoded body. A name that is no compression, such as `utf-8` or `aws-chunked`, changes nothing.
    static func body(of response: TransportResponse) throws -> ResponseBody {
        guard let header = response.head.headers["content-encoding"] else { return response.body }
        let layers: [(String, SnowCoding)] = listItems(header.lowercased()).compactMap { name in
            codings[name].map { (name, $0) }
        }
        guard layers.count <= layerLimit else {
            throw TransportError(.invalidResponse, "the reply is compressed more than \(layerLimit) times")
        }
        return try layers.reversed().reduce(response.body) { try decode($0, name: $1.0, coding: $1.1) }
    }

    private static func decode(_ source: ResponseBody, name: String, coding: SnowCoding) throws -> ResponseBody {
        let state = Locked(try Decompression(name: name, coding: coding))
        return ResponseBody(
            next: {
                while true {
                    try Task.checkCancellation()
                    if let chunk = try state.withLock({ try $0.nextChunk() }) { return chunk }
                    guard let input = try await source.next() else { break }
                    state.withLock { $0.unread += input }
                }
                if state.withLock({ $0.isComplete }) { return nil }
                throw TransportError(.connectionLost, "the reply's \(name) data was cut short")
            }, cancel: { source.cancel() })
    }

    private init(name: String, coding: SnowCoding) throws {
        guard let decoder = snow_decoder_new(coding) else {
            // Not `.unsupported`, which tells the caller that nothing was sent.
            throw TransportError(
                .invalidResponse, "the reply is compressed with \(name), whose library is not installed")
        }
        self.name = name
        self.decoder = decoder
    }

    deinit { snow_decoder_free(decoder) }

    /// `nil` when it needs more input.
    private func nextChunk() throws -> Data? {
        let output = UnsafeMutableRawPointer.allocate(byteCount: Self.chunkSize, alignment: 1)
        defer { output.deallocate() }
        repeat {
            let step: SnowDecoded = unread.withUnsafeBytes { (input: UnsafeRawBufferPointer) in
                snow_decode(decoder, input.baseAddress, input.count, output, Self.chunkSize)
            }
            guard !step.hasFailed else { throw TransportError(.invalidResponse, "the reply is not valid \(name) data") }
            unread = step.consumed < unread.count ? unread.dropFirst(step.consumed) : Data()
            isComplete = step.isComplete
            if step.produced > 0 { return Data(bytes: output, count: step.produced) }
        } while !unread.isEmpty
        return nil
    }
}
#endif
