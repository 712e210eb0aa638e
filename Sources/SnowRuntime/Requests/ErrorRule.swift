/// For generated code: one `@error`.
public protocol _ErrorRule: Sendable {
    var statuses: ClosedRange<Int> { get }
    var payloadType: any (Decodable & Sendable).Type { get }
    var format: _Format { get }
}

extension _ErrorRule {
    public var format: _Format { .standard }
}

/// For generated code: the model of the error bodies with these statuses.
public struct _ErrorBody<Payload: Decodable & Sendable>: _ErrorRule {
    public let statuses: ClosedRange<Int>
    public var payloadType: any (Decodable & Sendable).Type { Payload.self }
    public private(set) var format = _Format.standard

    /// For every status.
    public init() { statuses = 0...1000 }
    public init(_ lowest: Int, _ highest: Int) { statuses = lowest...highest }

    public func with(format: _Format) -> Self {
        var rule = self
        rule.format = format
        return rule
    }
}
