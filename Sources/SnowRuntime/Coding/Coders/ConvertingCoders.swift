import Foundation

private struct NoValue: Error {}

/// Serves a type that travels as another, as a date does as text.
final class ConvertingCoder<Value, Raw>: Coder<Value>, @unchecked Sendable {
    private let raw: Coder<Raw>
    private let expectation: String
    private let explainsOtherKinds: Bool
    private let convert: (Raw, VariantSearch?) throws -> Value
    private let print: (Value) throws -> Raw

    /// It is inlined so that its closure is compiled for each type.
    /// - Parameters:
    ///   - expectation: The cause of the error when `parse` gives `nil`.
    ///   - explainsOtherKinds: Whether `expectation` also suits a value that is no string.
    ///   - print: May throw a ``Mismatch``.
    ///   - isKnown: Whether a value speaks for or against a variant of an untagged union; `nil` if neither.
    @inline(__always)
    init(
        as raw: Coder<Raw>, _ expectation: String, explainsOtherKinds: Bool = false, parse: @escaping (Raw) -> Value?,
        print: @escaping (Value) throws -> Raw, isKnown: ((Value, Raw) -> Bool?)? = nil
    ) {
        (self.raw, self.expectation, self.explainsOtherKinds, self.print) = (
            raw, expectation, explainsOtherKinds, print
        )
        convert = { raw, search in
            guard let value = parse(raw) else { throw NoValue() }
            if let search, search.isTrying, let isKnown = isKnown?(value, raw) { search.record(isKnown: isKnown) }
            return value
        }
    }

    override func read(_ token: Int, from reader: JSONReader) throws -> Value {
        if explainsOtherKinds, reader.table.firstByte(token) != JSONByte.quote {
            throw reader.refusal(token, Mismatch("\(self.expectation), found \(reader.table.kind(token).rawValue)"))
        }
        let found: Raw = try raw.read(token, from: reader)
        do { return try convert(found, reader.search) } catch {
            throw reader.refusal(token, Mismatch(self.expectation))
        }
    }

    override func decode(from decoder: any Decoder) throws -> Value {
        do {
            return try convert(raw.decode(from: decoder), VariantSearch.current)
        } catch let error where explainsOtherKinds || error is NoValue {
            throw Mismatch(expectation).error(at: decoder.codingPath)
        }
    }

    /// Only a value that fails needs a decoder of its own, for the error.
    override func decode(_ key: FieldKey, in container: KeyedDecodingContainer<FieldKey>) throws -> Value {
        do { return try convert(raw.decode(key, in: container), VariantSearch.current) } catch {
            return try super.decode(key, in: container)
        }
    }

    override func write(_ value: Value, to writer: JSONWriter) throws {
        do { try raw.write(print(value), to: writer) } catch let mismatch as Mismatch {
            try writer.refuse(value, mismatch)
        }
    }

    override func encode(_ value: Value, to encoder: any Encoder) throws {
        do { try raw.encode(print(value), to: encoder) } catch let mismatch as Mismatch {
            throw mismatch.error(encoding: value, at: encoder.codingPath)
        }
    }
}

extension Date: Coded {
    static func makeCoder(_ dates: _DateFormat) -> Coder<Date> {
        let outOfRange = Mismatch("the date is out of range")
        guard dates != .rfc3339 else {
            return ConvertingCoder(
                as: .shared(), "expected an RFC 3339 date such as 2020-02-11T09:30:00Z", explainsOtherKinds: true,
                parse: Timestamp.date(from:)
            ) { date in
                guard let text = Timestamp.text(from: date) else { throw outOfRange }
                return text
            }
        }
        let perSecond: Double = dates == .seconds ? 1 : 1000
        func print(_ date: Date) throws -> Double {
            let milliseconds: Double = (date.timeIntervalSince1970 * 1000).rounded()
            let epoch: Double = dates == .seconds ? (milliseconds / 1000).rounded(.down) : milliseconds
            let number: Double = epoch.isFinite ? epoch : date.timeIntervalSince1970 * perSecond
            guard number.isFinite else { throw outOfRange }
            return number
        }
        return ConvertingCoder(
            as: WholeNumberCoder(), "expected a number", parse: { Date(timeIntervalSince1970: $0 / perSecond) },
            print: print)
    }
}

/// Writes a whole `Double` without an exponent, if an integer can hold it.
private final class WholeNumberCoder: Coder<Double>, @unchecked Sendable {
    private let (doubles, integers) = (Coder<Double>.shared(), Coder<Int64>.shared())

    override func read(_ token: Int, from reader: JSONReader) throws -> Double { try doubles.read(token, from: reader) }
    override func decode(from decoder: any Decoder) throws -> Double { try doubles.decode(from: decoder) }

    override func write(_ number: Double, to writer: JSONWriter) throws {
        try Int64(exactly: number).map { try integers.write($0, to: writer) } ?? doubles.write(number, to: writer)
    }

    override func encode(_ number: Double, to encoder: any Encoder) throws {
        try Int64(exactly: number).map { try integers.encode($0, to: encoder) } ?? doubles.encode(number, to: encoder)
    }
}

extension Day: Coded {
    static func makeCoder(_ dates: _DateFormat) -> Coder<Day> {
        ConvertingCoder(
            as: .shared(), "expected a day such as 2020-02-11", parse: { Day($0) }, print: { $0.description })
    }
}

extension Data: Coded {
    static func makeCoder(_ dates: _DateFormat) -> Coder<Data> {
        ConvertingCoder<Data, String>(
            as: .shared(), "expected base64", parse: { Data(base64Encoded: $0) }, print: { $0.base64EncodedString() })
    }
}

extension UUID: Coded {
    /// In lower case, as servers write it; some compare the text. Foundation writes upper case.
    static func makeCoder(_ dates: _DateFormat) -> Coder<UUID> {
        ConvertingCoder(as: .shared(), "expected a UUID", parse: UUID.init(uuidString:)) { $0.uuidString.lowercased() }
    }
}

extension URL: Coded {
    /// Almost any text is a relative URL, which must not win over a later `String` variant.
    static func makeCoder(_ dates: _DateFormat) -> Coder<URL> {
        ConvertingCoder(
            as: .shared(), "expected a URL", parse: URL.init(repairing:), print: { $0.absoluteString },
            isKnown: { url, _ in url.scheme == nil ? false : nil })
    }
}
