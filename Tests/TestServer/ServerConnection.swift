import Foundation

/// The server's end of one connection. Its calls block.
package final class ServerConnection {
    private let descriptor: Int32
    private var buffer: [UInt8] = []

    init(_ descriptor: Int32) {
        self.descriptor = descriptor
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        var isOn: Int32 = 1
        let size = socklen_t(MemoryLayout<Int32>.size)
        setsockopt(descriptor, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, size)
        #if canImport(Darwin)
        setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &isOn, size)
        #endif
    }

    /// Returns `false` once the client has gone.
    @discardableResult
    package func write(_ data: Data) -> Bool {
        #if canImport(Darwin)
        let flags: Int32 = 0
        #else
        let flags = Int32(MSG_NOSIGNAL)
        #endif
        return data.withUnsafeBytes { (bytes: UnsafeRawBufferPointer) in
            var sent = 0
            while let start = bytes.baseAddress, sent < bytes.count {
                let count: Int = send(descriptor, start + sent, bytes.count - sent, flags)
                guard count >= 0 || errno == EINTR else { return false }
                sent += max(count, 0)
            }
            return true
        }
    }

    /// Exactly `count` bytes, or `nil` if the client leaves first.
    package func read(_ count: Int) -> Data? {
        while buffer.count < count {
            guard fill() else { return nil }
        }
        defer { buffer.removeFirst(count) }
        return Data(buffer[..<count])
    }

    private func fill() -> Bool {
        let bytes = [UInt8](unsafeUninitializedCapacity: 65_536) { space, count in
            repeat { count = recv(descriptor, space.baseAddress, space.count, 0) } while count < 0 && errno == EINTR
            count = max(count, 0)
        }
        buffer += bytes
        return !bytes.isEmpty
    }

    private func readLine() -> String? {
        while true {
            if let end = buffer.firstIndex(of: 10) {
                return read(end + 1).map { String(decoding: $0.dropLast(2), as: UTF8.self) }
            }
            guard fill() else { return nil }
        }
    }

    func readRequest() -> RecordedRequest? {
        guard let words = readLine()?.components(separatedBy: " "), words.count == 3 else { return nil }
        var headers: [(name: String, value: String)] = []
        while true {
            guard let line = readLine() else { return nil }
            guard let colon = line.firstIndex(of: ":") else { break }
            headers.append((String(line[..<colon]), line[colon...].dropFirst().trimmingCharacters(in: .whitespaces)))
        }
        var request = RecordedRequest(method: words[0], target: words[1], headers: headers)
        if request["Expect"] == "100-continue" { write(Data("HTTP/1.1 100 Continue\r\n\r\n".utf8)) }
        let isChunked: Bool = request["Transfer-Encoding"]?.lowercased() == "chunked"
        guard let body = isChunked ? readChunks() : read(request["Content-Length"].flatMap { Int($0) } ?? 0) else {
            return nil
        }
        request.body = body
        return request
    }

    private func readChunks() -> Data? {
        var body = Data()
        while let size = readLine().flatMap({ Int($0, radix: 16) }), let chunk = read(size), readLine() != nil {
            if size == 0 { return body }
            body += chunk
        }
        return nil
    }

    /// Returns whether the connection stays open.
    func perform(_ reply: ServerReply, omittingBody: Bool) -> Bool {
        reply.steps.allSatisfy { step in
            switch step {
            case .send(let data): return write(data)
            case .sendBody(let data): return omittingBody || write(data)
            case .wait(let gate): return wait { gate.isOpen }
            case .hang: return wait { false }
            case .close: return false
            case .run(let script): return script(self)
            case .pause(let seconds):
                let end = Date(timeIntervalSinceNow: seconds)
                return wait { Date() >= end }
            }
        }
    }

    private func wait(until isOver: () -> Bool) -> Bool {
        while !isOver() {
            if isReadable(descriptor, milliseconds: 10), !fill() { return false }
        }
        return true
    }
}
