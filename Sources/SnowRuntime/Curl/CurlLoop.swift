#if os(Linux)
import Foundation
import SnowCurlShim

/// One pool of connections, and the one thread that runs all its transfers.
///
/// The thread starts with the first transfer. It ends, closing the connections, after a minute without any.
final class CurlLoop: @unchecked Sendable {
    private struct Inbox {
        var commands: [@Sendable () -> Void] = []
        /// Set while the thread runs.
        var multi: OpaquePointer?
        var isRetired = false
    }

    private static let idleSeconds: Double = 60
    private let connectionsPerHost: Int
    private let inbox = Locked(Inbox())

    // Only the thread touches these.
    private var multi: OpaquePointer!
    private var sessions: OpaquePointer?
    private var transfers: [OpaquePointer: CurlTransfer] = [:]
    /// Seconds on a clock that never jumps, read once a round.
    private(set) var now: Double = 0

    /// 0 sets no limit.
    init(connectionsPerHost: Int) { self.connectionsPerHost = connectionsPerHost }

    func start(_ transfer: CurlTransfer) {
        transfer.loop = self
        transfer.exchange.onSignal { signal in
            self.perform {
                if signal == .resume { transfer.resume() } else { transfer.end(.failure(CancellationError())) }
            }
        }
        perform { [self] in
            transfer.lastActivity = now
            snow_curl_set_sessions(transfer.easy, sessions)
            transfers[transfer.easy] = transfer
            if snow_curl_multi_add(multi, transfer.easy) != 0 {
                transfer.end(.failure(TransportError(.other, "libcurl could not start the transfer")))
            }
        }
    }

    /// Lets the thread end as soon as its transfers have.
    func retire() {
        inbox.withLock {
            $0.isRetired = true
            if let multi = $0.multi { snow_curl_multi_wake(multi) }
        }
    }

    /// Runs `command` on the thread, after those before it.
    func perform(_ command: @escaping @Sendable () -> Void) {
        inbox.withLock { inbox in
            inbox.commands.append(command)
            if let multi = inbox.multi {
                if inbox.commands.count == 1 { snow_curl_multi_wake(multi) }
                return
            }
            guard let multi = snow_curl_multi_new() else { fatalError("out of memory") }
            inbox.multi = multi
            let thread = Thread { self.run() }
            thread.name = "snow.curl"
            thread.start()
        }
    }

    /// For the thread only, and never from inside a callback of libcurl.
    func remove(_ transfer: CurlTransfer) {
        transfers[transfer.easy] = nil
        snow_curl_multi_remove(multi, transfer.easy)
        snow_curl_set_sessions(transfer.easy, nil)
    }

    private func run() {
        snow_curl_block_sigpipe()
        let multi: OpaquePointer! = inbox.withLock { $0.multi }
        let sessions: OpaquePointer? = snow_curl_sessions_new()
        (self.multi, self.sessions) = (multi, sessions)
        snow_curl_multi_set(multi, .hostConnections, connectionsPerHost)
        snow_curl_multi_set(multi, .idleConnections, max(256, connectionsPerHost))
        while runRound() {}
        // A new thread may already have taken over the properties.
        snow_curl_multi_free(multi)
        snow_curl_sessions_free(sessions)
    }

    private var idleSince: Double = 0

    /// Returns false when the thread is to end.
    private func runRound() -> Bool {
        var clock = timespec()
        clock_gettime(CLOCK_MONOTONIC, &clock)
        now = Double(clock.tv_sec) + Double(clock.tv_nsec) / 1e9
        var commands: [@Sendable () -> Void] = []
        inbox.withLock { swap(&commands, &$0.commands) }
        if !commands.isEmpty || !transfers.isEmpty { idleSince = now }
        for command in commands { command() }
        commands = []

        snow_curl_multi_perform(multi)
        var code: Int32 = 0
        while let easy = snow_curl_multi_next_done(multi, &code) { transfers[easy]?.complete(code: code) }
        var deadline: Double = idleSince + Self.idleSeconds
        var waits: [SnowCurlWait] = []
        for transfer in transfers.values { transfer.advance(deadline: &deadline, waits: &waits) }

        if transfers.isEmpty {
            let isOver: Bool = inbox.withLock {
                guard $0.commands.isEmpty, $0.isRetired || now >= deadline else { return false }
                $0.multi = nil
                return true
            }
            if isOver { return false }
        }
        snow_curl_multi_poll(multi, &waits, UInt32(waits.count), Int32(max(0, deadline - now) * 1000) + 1)
        return true
    }
}
#endif
