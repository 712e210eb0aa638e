import Foundation

/// What the paged parameter is to be next. Its type is known only where it is put in place.
enum Cursor {
    /// From a decoded reply.
    case value(Any)
    case json(JSON, format: _Format)

    static func number(_ number: Int) -> Cursor { .json(.int(Int64(number)), format: .standard) }

    /// `nil` for what servers send in place of a cursor on the last page.
    init?(_ value: Any?) {
        guard let value, (value as? any Collection)?.isEmpty != true else { return nil }
        if let json = value as? JSON, [.null, "", [], [:]].contains(json) { return nil }
        // The checker lets integers of different widths meet.
        self = value is any BinaryInteger ? .json(.string("\(value)"), format: .string) : .value(value)
    }

    func converted<Value: Decodable>() throws -> Value {
        let converted: Value? =
            switch self {
            case .value(let value): value as? Value
            case .json(let json, let format):
                try? JSONCoders.standard.decode(Value.self, from: JSONCoders.standard.encode(json), by: .shared(format))
            }
        guard let converted else {
            throw SnowError(.unexpectedResponse, "the cursor of the next page does not suit the type \(Value.self)")
        }
        return converted
    }
}
