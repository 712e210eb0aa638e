// For arguments without a format or a part type. Only code that Snow 1.0 generated uses `dates:` and `unwrapKey`.
extension _Call {
    public var unwrapKey: String? {
        get { unwrapKeys.first }
        set { unwrapKeys = newValue.map { [$0] } ?? [] }
    }

    public func path<Value: Encodable & Sendable>(_ name: String, _ value: Value, dates: _DateFormat = .rfc3339) {
        path(name, value, format: dates.format)
    }

    public func query<Value: Encodable & Sendable>(
        _ name: String, _ value: Value, style: _Style = .repeated, dates: _DateFormat = .rfc3339
    ) {
        query(name, value, style: style, format: dates.format)
    }

    public func header<Value: Encodable & Sendable>(_ name: String, _ value: Value, dates: _DateFormat = .rfc3339) {
        header(name, value, format: dates.format)
    }

    public func cookie<Value: Encodable & Sendable>(_ name: String, _ value: Value, dates: _DateFormat = .rfc3339) {
        cookie(name, value, format: dates.format)
    }

    public func field<Value: Encodable & Sendable>(
        _ name: String, _ value: Value, stated: Bool = false, style: _Style = .repeated, dates: _DateFormat = .rfc3339
    ) {
        field(name, value, stated: stated, style: style, format: dates.format)
    }

    public func body<Value: Encodable & Sendable>(
        _ value: Value, contentType: String? = nil, key: String? = nil, dates: _DateFormat = .rfc3339
    ) {
        body(value, contentType: contentType, key: key, format: dates.format)
    }

    public func formBody<Value: Encodable & Sendable>(_ value: Value) { formBody(value, format: .standard) }

    public func file<Value: _FileArgument>(
        _ name: String, _ value: Value, style: _Style = .repeated, description: PayloadDescription? = nil
    ) {
        file(name, value, style: style, type: nil, description: description)
    }
}
