/// What a WebSocket has received and its reader has not taken yet.
///
/// A connection reads ahead into it, so that pings are answered while the app is busy, but only up to a bound.
final class SocketMailbox: Sendable {
    private struct State {
        var messages: ArraySlice<SocketMessage> = []
        var size = 0
        var end: Result<SocketClosure, any Error>?
        var isClosing = false
    }

    private static let capacity = 1_048_576
    /// How long the server has to answer a close frame, in seconds.
    private static let closingTime: Double = 5
    private let state = Monitor(State())

    static let closed = TransportError(.connectionLost, "the WebSocket is closed")

    var isOpen: Bool { state.withLock { $0.end == nil && !$0.isClosing } }

    /// Waits while the reader is behind. What comes after the app has closed the socket is dropped.
    func put(_ message: SocketMessage) async throws {
        try await state.wait { $0.size < Self.capacity || $0.isClosing || $0.end != nil }
        state.update {
            if $0.isClosing || $0.end != nil { return }
            $0.messages.append(message)
            $0.size += Self.size(of: message)
        }
    }

    /// The first end counts. The reader still gets the messages before it.
    func finish(_ end: Result<SocketClosure, any Error>) { state.update { $0.end = $0.end ?? end } }

    /// Cancelling the wait leaves the socket as it is.
    func take() async throws -> SocketEvent {
        while true {
            try await state.wait { !$0.messages.isEmpty || $0.end != nil }
            let (message, end): (SocketMessage?, Result<SocketClosure, any Error>?) = state.update {
                guard let message = $0.messages.first else { return (nil, $0.end) }
                // A slice would keep the taken message alive.
                $0.messages[$0.messages.startIndex] = .text("")
                $0.messages.removeFirst()
                $0.size -= Self.size(of: message)
                return (message, nil)
            }
            if let message { return .message(message) }
            if let end { return .closed(try end.get()) }
        }
    }

    /// Returns whether the socket was open, in which case the caller sends the close frame.
    func beginClosing() -> Bool {
        state.update {
            let wasOpen: Bool = $0.end == nil && !$0.isClosing
            $0.isClosing = true
            return wasOpen
        }
    }

    /// Waits a while for the server's close frame, and without one ends with `closure`.
    func awaitEnd(otherwise closure: SocketClosure) async {
        // A task of its own, since closing is often the last act of a cancelled one.
        await Task { try? await withTimeLimit(Self.closingTime) { try await self.state.wait { $0.end != nil } } }.value
        state.update { if case .success = $0.end {} else { $0.end = .success(closure) } }
    }

    /// Empty messages take room too.
    private static func size(of message: SocketMessage) -> Int {
        switch message {
        case .text(let text): text.utf8.count + 64
        case .binary(let data): data.count + 64
        }
    }
}
