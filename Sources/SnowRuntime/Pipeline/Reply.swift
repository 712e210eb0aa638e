import Foundation

/// The final reply of a call, with what it takes to turn it into a result or an error.
struct Reply: Sendable {
    /// Its body is unread only when the call was made with `streaming()` and succeeded.
    var transport: TransportResponse
    var data = Data()
    /// The address that answered.
    let url: URL
    let coders: JSONCoders
    let limits: Limits
    /// Whether `@empty` names the status.
    let isEmptyStatus: Bool
    private let endpoint: String
    private let errors: [any _ErrorRule]

    init(transport: TransportResponse, url: URL, request: PreparedRequest, coders: JSONCoders, limits: Limits) {
        self.transport = transport
        self.url = url
        self.coders = coders
        self.limits = limits
        isEmptyStatus = request.emptyStatuses.contains(transport.head.statusCode)
        endpoint = request.label
        errors = request.errors
    }

    var head: ResponseHead { transport.head }

    func response<Body>(_ body: Body) -> Response<Body> {
        Response(body: body, code: head.statusCode, headers: ResponseHeaders(head.headers), url: url)
    }

    /// Turns any error into the one that the call throws. It does not keep the transfer alive.
    var failure: @Sendable (any Error) -> any Error {
        { [head, url, endpoint, data] error in
            if error is CancellationError || Task.isCancelled { return CancellationError() }
            var failure: SnowError = SnowError(classifying: error).naming(endpoint)
            guard failure.details?.statusCode == nil else { return failure }
            failure.details = SnowError.Details(
                statusCode: head.statusCode, headers: ResponseHeaders(head.headers), url: url,
                underlyingError: failure.details?.underlyingError)
            failure.data = failure.data ?? data
            return failure
        }
    }

    /// The error for a status that is not a success.
    func statusError() -> SnowError {
        let status: Int = head.statusCode
        let rule = errors.filter { $0.statuses.contains(status) }.min { $0.statuses.count < $1.statuses.count }
        let payload: (any Sendable)? = rule.flatMap { self.payload($0.payloadType) }
        var error = SnowError.status(status, payload: payload, headers: ResponseHeaders(head.headers), data: data)
        error.details?.url = url
        return error.naming(endpoint)
    }

    private func payload<Payload: Decodable & Sendable>(_ type: Payload.Type) -> (any Sendable)? {
        guard let payload = try? decode(type, unwrapping: nil) else { return nil }
        return payload
    }

    /// The body as a result: raw for `String` and `Data`, `nil` for an optional when there is none, else JSON.
    func value<Value: Decodable>(_ type: Value.Type, unwrapping key: String? = nil) throws -> Value {
        do {
            return try decode(type, unwrapping: key)
        } catch {
            throw failure(SnowError(undecodable: error))
        }
    }

    static func isRaw(_ type: Any.Type) -> Bool {
        type == String.self || type == String?.self || type == Data.self || type == Data?.self
    }

    private func decode<Value: Decodable>(_ type: Value.Type, unwrapping key: String?) throws -> Value {
        let isRaw: Bool = key == nil && Reply.isRaw(type)
        let isBlank: Bool = isRaw ? data.isEmpty : data.allSatisfy { $0 == 32 || $0 == 10 || $0 == 13 || $0 == 9 }
        if isBlank || isEmptyStatus, let nothing = omittedValue(of: type) { return nothing }
        if isRaw {
            let raw: Any = type == Data.self || type == Data?.self ? data : try text()
            if let value = raw as? Value { return value }
        }
        guard !isBlank else {
            throw Mismatch("expected \(type), but the reply (status \(head.statusCode)) has no body")
        }
        return try coders.decode(
            type, from: data.starts(with: [0xEF, 0xBB, 0xBF]) ? Data(data.dropFirst(3)) : data, unwrapping: key)
    }

    private func text() throws -> String {
        let parameters: [String] = (head["content-type"] ?? "").lowercased().components(separatedBy: "charset=")
        let charset: Substring = parameters.dropFirst().first?.prefix { $0 != ";" } ?? ""
        let encoding: String.Encoding = Reply.encodings[charset.filter { $0 != "\"" && $0 != " " }] ?? .utf8
        guard let text = String(data: data, encoding: encoding) else {
            throw Mismatch("the body is not text in its charset; declare the result as Data")
        }
        return text
    }

    private static let encodings: [Substring: String.Encoding] = [
        "iso-8859-1": .isoLatin1, "latin1": .isoLatin1, "iso-8859-2": .isoLatin2, "windows-1250": .windowsCP1250,
        "windows-1251": .windowsCP1251, "windows-1252": .windowsCP1252, "shift_jis": .shiftJIS, "euc-jp": .japaneseEUC,
        "utf-16": .utf16, "utf-16le": .utf16LittleEndian, "utf-16be": .utf16BigEndian,
    ]
}
