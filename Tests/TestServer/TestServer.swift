import Foundation

/// A scriptable HTTP/1.1 server on loopback, with a thread for each connection. It stops with its last reference.
package final class TestServer: Sendable {
    /// Runs on the connection's own thread, so it may block.
    package typealias Handler = @Sendable (RecordedRequest) -> ServerReply

    package let port: Int
    private let listener: Listener

    package init(_ handler: @escaping Handler) throws {
        listener = try Listener(handler: handler)
        port = listener.port
        Thread.detachNewThread { [listener] in listener.run() }
    }

    /// Gives `replies` in order, and the last one for ever.
    package convenience init(_ replies: ServerReply...) throws {
        try self.init { replies[min($0.index, replies.count - 1)] }
    }

    deinit { stop() }

    /// `http://127.0.0.1:port`
    package var url: URL { url("") }

    package func url(_ target: String) -> URL {
        URL(string: "http://127.0.0.1:\(port)\(target)") ?? URL(fileURLWithPath: "/")
    }

    /// Every request that has arrived whole, in order.
    package var requests: [RecordedRequest] { listener.state.withValue { $0.requests } }

    /// How many connections were ever accepted.
    package var connectionCount: Int { listener.state.withValue { $0.accepted } }

    /// How many connections are open now.
    package var openConnectionCount: Int { listener.state.withValue { $0.open.count } }

    /// Closes the port and every connection.
    package func stop() { listener.stop() }

    package func waitForRequests(_ count: Int) async throws { try await eventually { requests.count >= count } }
}

package struct TestServerError: Error, CustomStringConvertible {
    package let description: String
}

/// Returns once `condition` holds. The deadline only guards against a hang.
package func eventually(file: String = #fileID, line: Int = #line, _ condition: () -> Bool) async throws {
    let deadline = Date(timeIntervalSinceNow: 60)
    while !condition() {
        guard Date() < deadline else { throw TestServerError(description: "\(file):\(line) waited in vain") }
        try await Task.sleep(nanoseconds: 2_000_000)
    }
}

/// A value that a test shares with handlers and tasks.
package final class Shared<Value>: @unchecked Sendable {
    private let lock = NSLock()
    private var stored: Value

    package init(_ value: Value) { stored = value }

    package var value: Value {
        get { withValue { $0 } }
        set { withValue { $0 = newValue } }
    }

    @discardableResult
    package func withValue<Result>(_ work: (inout Value) throws -> Result) rethrows -> Result {
        lock.lock()
        defer { lock.unlock() }
        return try work(&stored)
    }
}

/// Holds a reply or a task back until the test opens it.
package final class Gate: Sendable {
    private let state = Shared(false)

    package init() {}

    package var isOpen: Bool { state.value }

    package func open() { state.value = true }

    package func wait() async throws { try await eventually { isOpen } }
}

private final class Listener: Sendable {
    struct State {
        var requests: [RecordedRequest] = []
        var accepted = 0
        var open = Set<Int32>()
        var isStopped = false
    }

    let port: Int
    let state = Shared(State())
    private let descriptor: Int32
    private let handler: TestServer.Handler
    private let hasClosed = DispatchSemaphore(value: 0)

    init(handler: @escaping TestServer.Handler) throws {
        self.handler = handler
        (descriptor, port) = try listenOnLoopback()
    }

    func run() {
        // Only Linux wakes a waiting `accept` when its socket is shut down, hence the polling.
        while !state.value.isStopped {
            guard isReadable(descriptor, milliseconds: 50) else { continue }
            let accepted: Int32 = accept(descriptor, nil, nil)
            guard accepted >= 0 else { continue }
            let number: Int = state.withValue {
                $0.accepted += 1
                $0.open.insert(accepted)
                if $0.isStopped { shutdown(accepted, Int32(SHUT_RDWR)) }
                return $0.accepted
            }
            let thread = Thread { self.serve(accepted, number: number) }
            thread.stackSize = 1 << 20
            thread.start()
        }
        close(descriptor)
        hasClosed.signal()
    }

    func stop() {
        let wasRunning: Bool = state.withValue { state in
            guard !state.isStopped else { return false }
            state.isStopped = true
            for each in state.open.union([descriptor]) { shutdown(each, Int32(SHUT_RDWR)) }
            return true
        }
        if wasRunning { hasClosed.wait() }
    }

    private func serve(_ accepted: Int32, number: Int) {
        let connection = ServerConnection(accepted)
        while var request = connection.readRequest() {
            request.connection = number
            state.withValue {
                request.index = $0.requests.count
                $0.requests.append(request)
            }
            guard connection.perform(handler(request), omittingBody: request.method == "HEAD") else { break }
        }
        // Under the lock, so that `stop` cannot shut down a descriptor that has been given to someone else.
        state.withValue {
            $0.open.remove(accepted)
            close(accepted)
        }
    }
}

/// A socket on a free port of 127.0.0.1. One that is `refusing` only holds the port, so that nobody else can answer.
package func listenOnLoopback(refusing: Bool = false) throws -> (descriptor: Int32, port: Int) {
    #if canImport(Glibc)
    let (stream, openFiles) = (Int32(SOCK_STREAM.rawValue), Int32(RLIMIT_NOFILE.rawValue))
    #else
    let (stream, openFiles) = (SOCK_STREAM, RLIMIT_NOFILE)
    #endif
    // Both ends of a thousand connections live in the test process.
    var limit = rlimit()
    getrlimit(openFiles, &limit)
    limit.rlim_cur = max(limit.rlim_cur, min(limit.rlim_max, 8192))
    setrlimit(openFiles, &limit)

    let descriptor: Int32 = socket(AF_INET, stream, 0)
    _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening: Bool = withUnsafeMutablePointer(to: &address) { pointer in
        pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
            bind(descriptor, $0, length) == 0 && (refusing || listen(descriptor, 4096) == 0)
                && getsockname(descriptor, $0, &length) == 0
        }
    }
    guard isListening else { throw TestServerError(description: "cannot listen on loopback: errno \(errno)") }
    return (descriptor, Int(UInt16(bigEndian: address.sin_port)))
}

func isReadable(_ descriptor: Int32, milliseconds: Int32) -> Bool {
    var entry = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    return poll(&entry, 1, milliseconds) > 0
}
