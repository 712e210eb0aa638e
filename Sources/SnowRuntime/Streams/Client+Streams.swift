import Foundation

extension _Client {
    /// An endpoint whose result is an `EventStream` of JSON values, `String` or `Data`.
    public func events<Value: Decodable & Sendable>(_ call: _Call, until terminator: String? = nil) async throws
        -> EventStream<Value>
    {
        try await eventsResponse(call, until: terminator).body
    }

    /// An endpoint whose result is an `EventStream` of `ServerEvent`s.
    public func events<Value: Decodable & Sendable>(
        _ call: _Call, until terminator: String? = nil
    ) async throws -> EventStream<ServerEvent<Value>> {
        try await eventsResponse(call, until: terminator).body
    }

    /// An endpoint whose result is a `Response` of such a stream.
    public func eventsResponse<Value: Decodable & Sendable>(
        _ call: _Call, until terminator: String? = nil
    ) async throws -> Response<EventStream<Value>> {
        try await stream(call, until: terminator, asChunks: Value.self == Data.self) { (_, value: Value) in value }
    }

    /// An endpoint whose result is a `Response` of a stream of `ServerEvent`s.
    public func eventsResponse<Value: Decodable & Sendable>(
        _ call: _Call, until terminator: String? = nil
    ) async throws -> Response<EventStream<ServerEvent<Value>>> {
        try await stream(call, until: terminator, asChunks: false) { (event, value: Value) in
            ServerEvent(name: event.name, id: event.id, retry: event.retry, data: value)
        }
    }

    /// An endpoint whose result is a `Download`.
    public func download(_ call: _Call) async throws -> Download { try await downloadResponse(call).body }

    /// An endpoint whose result is a `Response<Download>`.
    public func downloadResponse(_ call: _Call) async throws -> Response<Download> {
        let delivery: Delivery = try delivery(of: call, as: .chunks)
        let reply: Reply = try await delivery.reply()
        let transport: TransportResponse = reply.transport.reportingProgress(to: options.onProgress)
        do {
            guard let deadline = delivery.request.deadline else {
                return reply.response(try await Download.receive(transport))
            }
            return reply.response(try await deadline.bounding { try await Download.receive(transport) })
        } catch {
            throw reply.failure(error)
        }
    }

    private func stream<Value: Decodable & Sendable, Element: Sendable>(
        _ call: _Call, until terminator: String?, asChunks: Bool,
        element: @escaping @Sendable (ServerEvent<Data>, Value) -> Element
    ) async throws -> Response<EventStream<Element>> {
        let delivery: Delivery = try delivery(of: call, as: asChunks ? .chunks : .events)
        let reply: Reply = try await delivery.reply()
        let (failure, coders, isRaw) = (reply.failure, reply.coders, Reply.isRaw(Value.self))
        let unread = Locked<EventReader?>(
            EventReader(
                reply.transport, asChunks: asChunks, until: terminator, limit: delivery.settings.limits.event,
                lastID: delivery.request.headers["Last-Event-ID"]))
        let stream = EventStream<Element>(start: {
            let reader: EventReader? = unread.withLock { $0.take() }
            return {
                do {
                    guard let reader else {
                        throw TransportError(.invalidRequest, "an event stream can be read only once")
                    }
                    while let event = try await reader.next() {
                        // Servers send empty events to keep a connection open, and those are no JSON.
                        if isRaw || !event.data.isEmpty {
                            return element(event, try coders.decode(message: event.data, format: call.resultFormat))
                        }
                    }
                    return nil
                } catch {
                    throw failure(error)
                }
            }
        })
        return reply.response(stream)
    }
}

extension JSONCoders {
    /// One event or WebSocket message: raw for `String` and `Data`, else JSON. An error holds the message's bytes.
    func decode<Value: Decodable>(message data: Data, format: _Format) throws -> Value {
        if Reply.isRaw(Value.self) {
            let isText: Bool = Value.self == String.self || Value.self == String?.self
            let raw: Any = isText ? String(decoding: data, as: UTF8.self) : data
            if let value = raw as? Value { return value }
        }
        do {
            return try decode(Value.self, from: data, by: .shared(format))
        } catch let error where !(error is CancellationError) {
            var failure = SnowError(undecodable: error)
            failure.data = data
            throw failure
        }
    }
}
