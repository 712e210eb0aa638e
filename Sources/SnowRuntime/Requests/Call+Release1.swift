// What code that Snow 1.0 generated calls, and later code does not.
extension _Call {
    public var unwrapKey: String? {
        get { unwrapKeys.first }
        set { unwrapKeys = newValue.map { [$0] } ?? [] }
    }

    public func path<Value: Encodable & Sendable>(_ name: String, _ value: Value, dates: _DateFormat) {
        path(name, value, format: dates.format)
    }

    public func query<Value: Encodable & Sendable>(
        _ name: String, _ value: Value, style: _Style = .repeated, dates: _DateFormat
    ) {
        query(name, value, style: style, format: dates.format)
    }

    public func header<Value: Encodable & Sendable>(_ name: String, _ value: Value, dates: _DateFormat) {
        header(name, value, format: dates.format)
    }

    public func cookie<Value: Encodable & Sendable>(_ name: String, _ value: Value, dates: _DateFormat) {
        cookie(name, value, format: dates.format)
    }

    public func field<Value: Encodable & Sendable>(
        _ name: String, _ value: Value, stated: Bool = false, style: _Style = .repeated, dates: _DateFormat
    ) {
        field(name, value, stated: stated, style: style, format: dates.format)
    }

    public func body<Value: Encodable & Sendable>(
        _ value: Value, contentType: String? = nil, key: String? = nil, dates: _DateFormat
    ) {
        body(value, contentType: contentType, key: key, format: dates.format)
    }
}
