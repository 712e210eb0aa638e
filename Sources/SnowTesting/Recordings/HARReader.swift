import Foundation
import SnowRuntime

/// Reads the HAR files of Snow, browsers and proxies.
enum HARReader {
    private struct File: Decodable {
        struct Log: Decodable {
            struct Creator: Decodable {
                let name: String?
                let version: Lenient<String>?
            }

            let creator: Creator?
            let entries: [Entry]
        }

        let log: Log
    }

    private struct Entry: Decodable {
        let request: Request
        let response: Response?
    }

    private struct Request: Decodable {
        let method: String
        let url: String
        let headers: [Lenient<RecordedCall.Header>]?
        let postData: Content?
        let bodySize: Double?
    }

    private struct Response: Decodable {
        enum CodingKeys: String, CodingKey {
            case status, headers, content, redirectURL
            case error = "_error"
            case errorKind = "_errorKind"
        }

        let status: Int
        let headers: [Lenient<RecordedCall.Header>]?
        let content: Content?
        let redirectURL: String?
        let error: Lenient<String>?
        let errorKind: String?
    }

    private struct Content: Decodable {
        enum CodingKeys: String, CodingKey {
            case mimeType, text, encoding, size, params
            case requestEncoding = "_encoding"
        }

        let mimeType: String?
        let text: Lenient<String>?
        let encoding: String?
        let requestEncoding: String?
        let size: Double?
        let params: [Lenient<RecordedCall.Header>]?

        var isBase64: Bool { (encoding ?? requestEncoding) == "base64" }

        /// `nil` if it is not there.
        var data: Data? {
            guard let text = text?.value else { return nil }
            if isBase64 { return Data(base64Encoded: text, options: .ignoreUnknownCharacters) }
            guard !isText, size == Double(text.unicodeScalars.count) else { return Data(text.utf8) }
            // mitmproxy saves a file that is mostly letters, such as a PDF, with one character for each byte.
            let bytes: [UInt8] = text.unicodeScalars.compactMap { UInt8(exactly: $0.value) }
            return size == Double(bytes.count) ? Data(bytes) : Data(text.utf8)
        }

        private var isText: Bool {
            MediaType.named(in: mimeType).map { $0.hasPrefix("text/") || $0.hasSuffix("json") || $0.hasSuffix("xml") }
                ?? true
        }
    }

    /// Proxies write binary data as strings that are not valid Unicode, which must not spoil the rest of the file.
    private struct Lenient<Value: Decodable>: Decodable {
        let value: Value?

        init(from decoder: any Decoder) { value = try? Value(from: decoder) }
    }

    private static let failureKinds: [TransportError.Kind] = [
        .offline, .timedOut, .cannotConnect, .connectionLost, .tls, .pinning, .tooLarge, .invalidRequest,
        .invalidResponse,
        .unsupported, .file,
    ]

    static func calls(in file: URL) throws -> [RecordedCall] {
        func failure(_ cause: String) -> SnowError {
            SnowError(type: .fileFailed, reason: "cannot replay '\(file.path)': \(cause)")
        }
        guard let body = try? RequestBody(file: file) else { throw failure("it is missing, unreadable or not a file") }
        guard body.length <= RecordedCall.sizeLimit else {
            throw failure("it is larger than \(RecordedCall.sizeLimit >> 20) MiB")
        }
        let log: File.Log
        do { log = try StandardJSON.decode(File.self, from: body.read()).log } catch {
            throw failure("it is no HAR file (\(StandardJSON.explain(error)))")
        }
        if log.creator?.name == "Snow", let version = log.creator?.version?.value.flatMap({ Int($0) }),
            version > HARWriter.version
        {
            throw failure("it has version \(version), which needs a newer Snow")
        }
        return log.entries.map(call)
    }

    private static func call(_ entry: Entry) -> RecordedCall {
        var call = RecordedCall(
            method: entry.request.method.uppercased(), url: entry.request.url, request: message(entry.request))
        guard let response = entry.response else { return call }
        call.status = max(response.status, 0)
        call.failure = response.errorKind.map { name in
            TransportError(failureKinds.first { $0.description == name } ?? .other, response.error?.value ?? name)
        }
        call.reply = message(response.headers, response.content)
        if call.reply["location"] == nil, let target = response.redirectURL, !target.isEmpty {
            call.reply.headers.append(.init(name: "Location", value: target))
        }
        // A browser keeps no body for a redirect, or for a reply that cannot have one, but may state a size.
        let needsBody: Bool = call.method != "HEAD" && call.status != 204 && !(300...399).contains(call.status)
        let length: Double = max(response.content?.size ?? 0, call.reply["content-length"].flatMap(Double.init) ?? 0)
        if call.reply.body?.isEmpty != false {
            call.reply.body = needsBody && length > 0 && call.failure == nil ? nil : Data()
        }
        return call
    }

    private static func message(_ request: Request) -> RecordedCall.Message {
        var message: RecordedCall.Message = message(request.headers, request.postData)
        let pairs: [RecordedCall.Header] = request.postData?.params?.compactMap(\.value) ?? []
        if message.body?.isEmpty != false, !pairs.isEmpty, MediaType.named(in: message.contentType) == MediaType.form {
            let texts: [String] = pairs.map { pair in
                [pair.name, pair.value].map { $0.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? "" }
                    .joined(separator: "=")
            }
            message.body = Data(texts.joined(separator: "&").utf8)
        } else if message.body?.isEmpty != false {
            let isLost: Bool = request.bodySize ?? 0 > 0 || request.postData?.text != nil && message.body == nil
            message.body = isLost ? nil : Data()
        }
        return message
    }

    private static func message(_ headers: [Lenient<RecordedCall.Header>]?, _ content: Content?) -> RecordedCall.Message
    {
        var message = RecordedCall.Message(
            headers: (headers ?? []).compactMap(\.value).filter { !$0.name.hasPrefix(":") }, body: content?.data)
        var type: String? = message.contentType ?? content?.mimeType
        // HAR has turned the text into UTF-8, whatever its charset was.
        if content?.isBase64 == false, MediaType.encoding(of: type) != .utf8 {
            type = MediaType.named(in: type).map { $0 + "; charset=utf-8" }
        }
        if let type, !type.isEmpty, type != message.contentType {
            message.headers.removeAll { $0.name.lowercased() == "content-type" }
            message.headers.append(.init(name: "Content-Type", value: type))
        }
        return message
    }
}
