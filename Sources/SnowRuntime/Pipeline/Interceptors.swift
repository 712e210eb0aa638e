import Foundation

// Exported, so that code which names `URLRequest` or `URLSession` needs the same imports on every platform.
#if canImport(FoundationNetworking)
@_exported import FoundationNetworking
#endif

/// Sees a request before it is sent, and returns the one to send.
public typealias RequestHandler = @Sendable (URLRequest) async throws -> URLRequest
/// Sees the body of a reply before it is decoded, and returns the one to decode.
public typealias ResponseHandler = @Sendable (Data, HTTPURLResponse) async throws -> Data

/// The blocks of one kind, in the order added.
struct Interceptors<Block: Sendable>: Sendable {
    /// `NSRegularExpression` is immutable, but not marked `Sendable` on every platform.
    private struct Entry: @unchecked Sendable {
        let pattern: NSRegularExpression?
        /// Whether it runs even when a block with a pattern matches.
        let always: Bool
        let block: Block
    }

    private var entries: [Entry] = []
    private var badPattern: String?
    /// A service's own blocks, after those of its session. A pattern in one layer skips no block of the other.
    private var laterLayers: [Interceptors] = []

    mutating func append(layer: Interceptors) {
        laterLayers.append(layer)
        badPattern = badPattern ?? layer.badPattern
    }

    mutating func add(_ block: Block, pattern: String?, always: Bool) {
        do {
            entries.append(
                Entry(pattern: try pattern.map { try NSRegularExpression(pattern: $0) }, always: always, block: block))
        } catch {
            badPattern = badPattern ?? pattern
        }
    }

    /// Adding a block cannot throw, so a bad pattern fails every call instead.
    func checkPatterns() throws {
        guard let badPattern else { return }
        throw SnowError(.invalidRequest, "the interceptor pattern '\(badPattern)' is not a regular expression")
    }

    func blocks(for address: URLParts) -> [Block] {
        let matches: [Bool] = entries.map { entry in entry.pattern.map { Interceptors.finds($0, in: address) } ?? false
        }
        let runsGeneral: Bool = !matches.contains(true)
        let chosen = zip(entries, matches).filter { $1 || ($0.pattern == nil && (runsGeneral || $0.always)) }
        return chosen.map { $0.0.block } + laterLayers.flatMap { $0.blocks(for: address) }
    }

    /// A pattern is searched for in the path, so that a host or query value cannot match by chance, unless it
    /// spells out a scheme.
    private static func finds(_ pattern: NSRegularExpression, in address: URLParts) -> Bool {
        let path: String = address.path
        let isAbsolute: Bool = pattern.pattern.range(of: "://") != nil
        let texts: [String] =
            isAbsolute ? [address.text] : [path, String(path.dropFirst()), Escaping.unescape(path)]
        return texts.contains { pattern.firstMatch(in: $0, range: NSRange(location: 0, length: $0.utf16.count)) != nil }
    }
}

extension SnowError {
    /// A call throws only its own two kinds of error, so that of a block is wrapped.
    static func wrapping(interceptorError error: any Error) -> any Error {
        if error is SnowError || error is CancellationError { return error }
        return SnowError(.interceptorFailed, "an interceptor threw \(Swift.type(of: error))", underlying: error)
    }
}
