import Foundation

/// For generated code: default values that Swift has no exact literal for. The checker has accepted the text.
public enum _Literal {
    /// Decimal digits with an optional sign, point and exponent.
    public static func decimal(_ text: String) -> Decimal { checked(Decimal(string: text), text) }
    public static func date(_ text: String) -> Date { checked(Timestamp.date(from: text), text) }
    public static func day(_ text: String) -> Day { checked(Day(text), text) }
    public static func uuid(_ text: String) -> UUID { checked(UUID(uuidString: text), text) }
    public static func url(_ text: String) -> URL { checked(URL(repairing: text), text) }

    public static func json(_ text: String) -> JSON {
        checked(try? JSONCoders.standard.decode(JSON.self, from: Data(text.utf8)), text)
    }

    private static func checked<Value>(_ value: Value?, _ text: String) -> Value {
        guard let value else { preconditionFailure("the spec's default \"\(text)\" is no \(Value.self)") }
        return value
    }
}
