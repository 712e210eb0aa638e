/// Why a value does not suit its type, in words that quote nothing from the value.
///
/// Foundation's own messages may quote the body, which no description of a `SnowError` does.
struct Mismatch: Error {
    static let unreadable = "not valid JSON, or a number does not fit its type"

    /// Set for a second pass over a body, which reads collections one element at a time to find the faulty one.
    @TaskLocal static var isLocating = false

    let reason: String

    init(_ reason: String) { self.reason = reason }

    func error(at path: [any CodingKey]) -> DecodingError {
        .dataCorrupted(.init(codingPath: path, debugDescription: reason, underlyingError: self))
    }

    func error(encoding value: Any, at path: [any CodingKey]) -> EncodingError {
        .invalidValue(value, .init(codingPath: path, debugDescription: reason, underlyingError: self))
    }

    /// For `1.5` as an `Int`, or a broken escape, Foundation throws a private error that has no path.
    static func placing(_ error: any Error, at path: @autoclosure () -> [any CodingKey]) -> any Error {
        guard !(error is DecodingError), "\(type(of: error))" == "JSONError" else { return error }
        return Mismatch(unreadable).error(at: path())
    }

    /// The place and cause of a coder's error, such as "items[2].price: expected Double".
    static func explain(_ error: any Error) -> String {
        switch error {
        case DecodingError.keyNotFound(let key, let context):
            return place(context.codingPath + [key]) + "the key is missing"
        case DecodingError.valueNotFound(let type, let context):
            return place(context.codingPath) + "expected \(name(of: type)), found null"
        case DecodingError.typeMismatch(let type, let context):
            return place(context.codingPath) + "expected \(name(of: type))"
        case DecodingError.dataCorrupted(let context):
            let fallback: String = context.codingPath.isEmpty ? unreadable : "invalid value"
            return place(context.codingPath) + ((context.underlyingError as? Mismatch)?.reason ?? fallback)
        case EncodingError.invalidValue(let value, let context):
            let fallback = "this \(type(of: value)) cannot be encoded"
            return place(context.codingPath) + ((context.underlyingError as? Mismatch)?.reason ?? fallback)
        case let mismatch as Mismatch:
            return mismatch.reason
        default:
            return "\(type(of: error)) was thrown"
        }
    }

    private static func place(_ keys: [any CodingKey]) -> String {
        var path = ""
        for key in keys {
            if let index = key.intValue, key.stringValue != String(index) {
                path += "[\(index)]"
            } else {
                path += path.isEmpty ? key.stringValue : "." + key.stringValue
            }
        }
        return path.isEmpty ? "" : path + ": "
    }

    private static func name(of type: Any.Type) -> String {
        let name = "\(type)"
        if name.hasPrefix("Dictionary<") || name.hasPrefix("Keyed") { return "an object" }
        return name.hasPrefix("Array<") || name.hasPrefix("Unkeyed") ? "an array" : name
    }
}
