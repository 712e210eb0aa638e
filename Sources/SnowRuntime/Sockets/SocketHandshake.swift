#if os(Linux)
import Foundation
import FoundationNetworking

/// Told whether all bytes were handed to the network.
typealias WriteCompletion = @Sendable (_ wasSent: Bool) -> Void
/// Queues bytes on a connection, behind those queued before.
typealias ByteWriter = @Sendable (Data, @escaping WriteCompletion) -> Void

/// The opening handshake of RFC 6455, section 4.1, over any connection.
struct SocketHandshake {
    private static let ownHeaders: Set<String> = [
        "connection", "upgrade", "sec-websocket-key", "sec-websocket-version", "sec-websocket-extensions",
    ]
    private static let rejectionLimit = 1_048_576

    private let key: String = Data((0..<16).map { _ in UInt8.random(in: 0...255) }).base64EncodedString()
    private let request: TransportRequest
    private var text = ""

    init(_ request: TransportRequest) throws {
        self.request = request
        let url: URL = try request.validatedURL()
        guard let parts = URLComponents(url: url, resolvingAgainstBaseURL: true),
            var host = url.host
        else { throw TransportError(.invalidRequest, "the URL has no host") }
        if host.utf8.contains(58) { host = "[\(host)]" }
        var target: String = parts.percentEncodedPath.isEmpty ? "/" : parts.percentEncodedPath
        if let query = parts.percentEncodedQuery { target += "?\(query)" }
        var defaults: [String: String] = ["Host": parts.port.map { "\(host):\($0)" } ?? host]
        defaults["User-Agent"] = TransportRequest.userAgent
        defaults = defaults.filter { request.urlRequest.value(forHTTPHeaderField: $0.key) == nil }
        text = "GET \(target) HTTP/1.1\r\n"
        for (name, value) in Array(defaults) + request.endToEndHeaders
        where !Self.ownHeaders.contains(name.lowercased()) {
            text += "\(name): \(value)\r\n"
        }
        text +=
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: \(key)\r\n\r\n"
    }

    func perform(input: ResponseBody, messageLimit: Int, write: @escaping ByteWriter) async throws -> TransportResponse
    {
        write(Data(text.utf8)) { _ in }
        let seconds: Double = request.urlRequest.timeoutInterval
        let (head, rest) = try await withTimeLimit(seconds) { try await Self.readReply(from: input) }
        guard head.statusCode == 101 else { return TransportResponse(head: head, body: ResponseBody(data: rest)) }
        try verify(head)
        let socket = FramedSocket(received: rest, input: input, messageLimit: messageLimit, write: write)
        return TransportResponse(head: head, body: ResponseBody(chunks: []), socket: socket)
    }

    private func verify(_ head: ResponseHead) throws {
        let proof = Data(Digest.sha1(Array("\(key)258EAFA5-E914-47DA-95CA-C5AB0DC85B11".utf8)))
        guard head["upgrade"]?.lowercased() == "websocket",
            listItems(head["connection"]?.lowercased()).contains("upgrade"),
            head["sec-websocket-accept"] == proof.base64EncodedString()
        else { throw TransportError(.invalidResponse, "the server's reply is not a WebSocket handshake") }
        let offered: [String] = listItems(request.urlRequest.value(forHTTPHeaderField: "Sec-WebSocket-Protocol"))
        guard head["sec-websocket-extensions"] == nil, head["sec-websocket-protocol"].map(offered.contains) != false
        else {
            throw TransportError(.invalidResponse, "the server chose a subprotocol or extension that was not offered")
        }
    }

    /// The head, with the first frames after a 101 and the whole body after any other status.
    private static func readReply(from input: ResponseBody) async throws -> (ResponseHead, Data) {
        var reader = ReplyReader(input: input)
        var parser = HeadParser()
        while true {
            let line: Data = try await reader.line()
            guard let head = try line.withUnsafeBytes({ try parser.read(line: $0) }) else { continue }
            return (head, head.statusCode == 101 ? reader.unread : try await readBody(after: head, from: &reader))
        }
    }

    private static func readBody(after head: ResponseHead, from reader: inout ReplyReader) async throws -> Data {
        if head.statusCode == 204 || head.statusCode == 304 { return Data() }
        if head["transfer-encoding"] == nil {
            return try await reader.bytes(head["content-length"].flatMap { Int($0) })
        }
        var body = Data()
        while true {
            let digits = String(decoding: try await reader.line().prefix { isxdigit(Int32($0)) != 0 }, as: UTF8.self)
            guard let size = Int(digits, radix: 16) else {
                throw TransportError(.invalidResponse, "the reply is not HTTP")
            }
            if size == 0 { return body }
            body += try await reader.bytes(size)
            _ = try await reader.line()
        }
    }

    private struct ReplyReader {
        let input: ResponseBody
        var unread = Data()
        var total = 0

        mutating func line() async throws -> Data {
            while true {
                if let end = unread.firstIndex(of: 10) { return try await bytes(end + 1 - unread.startIndex) }
                try await readMore(mayEnd: false)
            }
        }

        /// `nil` reads until the connection closes.
        mutating func bytes(_ count: Int?) async throws -> Data {
            while unread.count < count ?? .max, try await readMore(mayEnd: count == nil) {}
            let taken: Data = unread.prefix(max(0, count ?? unread.count))
            unread = unread.dropFirst(taken.count)
            return Data(taken)
        }

        @discardableResult
        private mutating func readMore(mayEnd: Bool) async throws -> Bool {
            guard total <= rejectionLimit else {
                throw TransportError(.tooLarge, "the reply to the handshake is longer than \(rejectionLimit) bytes")
            }
            guard let chunk = try await input.next() else {
                if mayEnd { return false }
                throw TransportError(.connectionLost, "the connection closed during the WebSocket handshake")
            }
            total += chunk.count
            unread += chunk
            return true
        }
    }
}
#endif
