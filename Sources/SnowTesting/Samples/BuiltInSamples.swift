import Foundation
import SnowRuntime

/// A type of the spec language that is no model, enum or union.
protocol BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self
}

// MARK: Scalars

extension String: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self {
        let guess = PlausibleValue(at: place)
        return place.isIdentity ? guess.identity : guess.text
    }
}

extension Bool: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self { PlausibleValue(at: place).flag }
}

extension BuiltInSample where Self: FixedWidthInteger {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self {
        Self(exactly: PlausibleValue(at: place).integer) ?? Self(truncatingIfNeeded: place.index + 1)
    }
}

extension Int: BuiltInSample {}
extension Int8: BuiltInSample {}
extension Int16: BuiltInSample {}
extension Int32: BuiltInSample {}
extension Int64: BuiltInSample {}
extension UInt: BuiltInSample {}
extension UInt8: BuiltInSample {}
extension UInt16: BuiltInSample {}
extension UInt32: BuiltInSample {}
extension UInt64: BuiltInSample {}

extension BuiltInSample where Self: BinaryFloatingPoint {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self {
        Self(PlausibleValue(at: place).hundredths) / 100
    }
}

extension Double: BuiltInSample {}
extension Float: BuiltInSample {}

extension Decimal: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self {
        Decimal(PlausibleValue(at: place).hundredths) / 100
    }
}

extension URL: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self {
        _Literal.url(PlausibleValue(at: place).address)
    }
}

extension UUID: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self {
        _Literal.uuid(PlausibleValue(at: place).uuid)
    }
}

extension Date: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self { PlausibleValue(at: place).date }
}

extension Day: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self {
        _Literal.day(PlausibleValue(at: place).day)
    }
}

extension Data: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self { Data(PlausibleValue(at: place).text.utf8) }
}

extension JSON: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) -> Self {
        .object(["value": .string(PlausibleValue(at: place).text)])
    }
}

// MARK: Containers

extension Optional: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self { try sampler.optional(at: place) }
}

extension Patch: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self {
        try sampler.optional(at: place).map(Patch.value) ?? .absent
    }
}

extension Array: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self {
        try place.elements.compactMap { try sampler.optional(at: $0) }
    }
}

extension Dictionary: BuiltInSample where Key == String {
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self {
        let values: [Value] = try .sample(by: sampler, at: place)
        return Dictionary(uniqueKeysWithValues: values.enumerated().map { ("key\($0 + 1)", $1) })
    }
}

// MARK: The results of a mock

extension Response: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self {
        Response(body: try sampler.value(at: place))
    }
}

extension Paged: BuiltInSample {
    /// The only page. Its items are those in its body.
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self {
        let body: Body = try sampler.value(at: place)
        var pending: ArraySlice<Any> = [body]
        while let next = pending.popFirst() {
            if let items = next as? [Item], !items.isEmpty { return Paged(items: items, body: body) }
            pending += Mirror(reflecting: next).children.map(\.value)
        }
        return Paged(items: try sampler.value(at: place), body: body)
    }
}

extension EventStream: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self {
        EventStream(try [Element].sample(by: sampler, at: place))
    }
}

extension ServerEvent: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self {
        ServerEvent(id: String(place.index + 1), data: try sampler.value(at: place))
    }
}

extension Socket: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self {
        Self(try [In].sample(by: sampler, at: place))
    }
}

extension Download: BuiltInSample {
    static func sample(by sampler: Sampler, at place: SamplePlace) throws -> Self {
        try Self(data: sampler.value(at: place), contentType: "text/plain", suggestedFileName: "sample.txt")
    }
}
