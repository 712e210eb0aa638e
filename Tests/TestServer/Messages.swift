import Foundation

/// A request as it came over the wire.
package struct RecordedRequest: Sendable {
    package let method: String
    /// The path and query, still escaped.
    package let target: String
    package let headers: [(name: String, value: String)]
    /// Without any chunked framing.
    package internal(set) var body = Data()
    /// How many requests the server had before this one.
    package internal(set) var index = 0
    /// The number of its connection, from 1.
    package internal(set) var connection = 0

    package var path: String { String(target.prefix { $0 != "?" }) }
    package var query: String? { target.firstIndex(of: "?").map { String(target[$0...].dropFirst()) } }
    package var text: String { String(decoding: body, as: UTF8.self) }

    /// The values of a header, joined with ", ".
    package subscript(name: String) -> String? {
        let values: [String] = headers.filter { $0.name.lowercased() == name.lowercased() }.map { $0.value }
        return values.isEmpty ? nil : values.joined(separator: ", ")
    }
}

/// What the server does in answer to one request. Unless a step ends it, the connection stays open for the next.
package struct ServerReply: Sendable {
    package enum Step: Sendable {
        case send(Data)
        /// Like `send`, but left out when the request is a HEAD.
        case sendBody(Data)
        case pause(TimeInterval)
        /// Waits for the gate to open, or for the client to leave.
        case wait(Gate)
        /// Stays silent until the client leaves.
        case hang
        case close
        /// Takes over the connection; returns whether it stays open.
        case run(@Sendable (ServerConnection) -> Bool)

        package static func text(_ text: String) -> Step { .send(Data(text.utf8)) }
    }

    package var steps: [Step]

    package init(steps: [Step]) { self.steps = steps }

    /// A well-formed reply with a `Content-Length`.
    package init(_ status: Int = 200, headers: [String: String] = [:], data: Data) {
        let length: [String: String] = status == 204 || status == 304 ? [:] : ["Content-Length": "\(data.count)"]
        steps = [.text(Self.head(status, length.merging(headers) { $1 })), .sendBody(data)]
    }

    package static func status(_ status: Int, _ text: String = "", headers: [String: String] = [:]) -> ServerReply {
        ServerReply(status, headers: headers, data: Data(text.utf8))
    }

    package static func json(_ text: String, status: Int = 200, headers: [String: String] = [:]) -> ServerReply {
        .status(status, text, headers: headers.merging(["Content-Type": "application/json"]) { own, _ in own })
    }

    package static func redirect(_ status: Int, to location: String) -> ServerReply {
        .status(status, headers: ["Location": location])
    }

    package static func chunked(_ chunks: [Data], status: Int = 200, headers: [String: String] = [:]) -> ServerReply {
        let head: String = head(status, headers.merging(["Transfer-Encoding": "chunked"]) { $1 })
        return ServerReply(steps: [.text(head)] + (chunks + [Data()]).map { .sendBody(chunk($0)) })
    }

    /// These bytes, and then the connection is closed.
    package static func raw(_ text: String) -> ServerReply { ServerReply(steps: [.text(text), .close]) }

    /// The connection is closed without an answer.
    package static let drop = ServerReply(steps: [.close])

    /// No answer ever comes.
    package static let hang = ServerReply(steps: [.hang])

    /// The same reply, once `gate` is open.
    package func after(_ gate: Gate) -> ServerReply { ServerReply(steps: [.wait(gate)] + steps) }

    /// A status line and headers, with the blank line after them.
    package static func head(_ status: Int, _ headers: [String: String] = [:]) -> String {
        "HTTP/1.1 \(status) Test\r\n" + headers.map { "\($0): \($1)\r\n" }.sorted().joined() + "\r\n"
    }

    /// `data` in chunked framing. Empty data gives the last chunk.
    package static func chunk(_ data: Data) -> Data {
        Data("\(String(data.count, radix: 16))\r\n".utf8) + data + Data("\r\n".utf8)
    }
}
