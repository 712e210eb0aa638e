import Foundation

/// The events of a reply, as they arrive. Leaving the loop, or dropping the stream unread, closes the connection.
///
/// A stream from a server can be read once.
public struct EventStream<Element: Sendable>: AsyncSequence, Sendable {
    /// Reads the stream. The connection ends with it.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate var pull: (() async throws -> Element?)?

        public mutating func next() async throws -> Element? {
            // Not putting it back after the end or an error lets go of the connection at once.
            guard let pull = pull.take(), let element = try await pull() else { return nil }
            self.pull = pull
            return element
        }
    }

    private let start: @Sendable () -> () async throws -> Element?

    init(start: @escaping @Sendable () -> () async throws -> Element?) { self.start = start }

    /// Fixed events, for tests and previews. Each loop gets all of them, and then `failure` if there is one.
    public init(_ events: [Element], thenThrowing failure: (any Error)? = nil) {
        start = {
            var remaining: ArraySlice<Element> = events[...]
            return {
                if remaining.isEmpty, let failure { throw failure }
                return remaining.popFirst()
            }
        }
    }

    /// The elements of another sequence, such as an `AsyncStream` that a test feeds.
    public init<Source: AsyncSequence & Sendable>(_ source: Source) where Source.Element == Element {
        start = {
            var iterator = source.makeAsyncIterator()
            return { try await iterator.next() }
        }
    }

    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(pull: start()) }
}

/// A server-sent event with its name and id.
public struct ServerEvent<Value> {
    /// The `event` field, or "message" without one.
    public var name: String
    /// The newest `id` field of the stream so far. Send it as `Last-Event-ID` to carry on after a break.
    public var id: String?
    /// The seconds that the server last asked clients to wait before they reconnect.
    public var retry: TimeInterval?
    public var data: Value

    public init(name: String = "message", id: String? = nil, retry: TimeInterval? = nil, data: Value) {
        self.name = name
        self.id = id
        self.retry = retry
        self.data = data
    }
}

extension ServerEvent: Sendable where Value: Sendable {}
extension ServerEvent: Equatable where Value: Equatable {}
extension ServerEvent: Hashable where Value: Hashable {}

/// Pulls the events of one reply, still undecoded.
final class EventReader {
    private let body: ResponseBody
    private let terminator: Data?
    /// `nil` passes on the chunks as they come.
    private var parser: EventParser?
    private var unread = Data()
    private var isAtEnd = false

    init(_ response: TransportResponse, asChunks: Bool, until terminator: String?, limit: Int, lastID: String? = nil) {
        body = response.body
        self.terminator = terminator.map { Data($0.utf8) }
        let isServerSent: Bool = response.head["content-type"]?.lowercased().hasPrefix("text/event-stream") == true
        parser =
            asChunks
            ? nil : EventParser(format: isServerSent ? .serverSentEvents : .lines, limit: limit, lastID: lastID)
    }

    deinit { body.cancel() }

    func next() async throws -> ServerEvent<Data>? {
        try Task.checkCancellation()
        guard let event = try await nextEvent(), event.data != terminator else { return nil }
        return event
    }

    private func nextEvent() async throws -> ServerEvent<Data>? {
        while !isAtEnd {
            if let event = try parser?.next(from: &unread) { return event }
            guard let chunk = try await body.next() else {
                isAtEnd = true
                return try parser?.finish()
            }
            if parser == nil { return ServerEvent(data: chunk) }
            unread = chunk
        }
        return nil
    }
}
