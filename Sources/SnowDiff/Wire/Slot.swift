import SnowSemantics
import SnowSyntax

/// A value with a place on the wire: a key of a JSON object, or a part of a request.
///
/// Fields and parameters share this form, since `@body Login` and two `@field`s can make the same request.
struct Slot {
    let key: String
    let symbol: Symbol
    /// The model that has the field, or the function that has the parameter.
    let owner: String
    let isField: Bool
    let type: ValueType
    let defaultValue: Value?
    var isConstant = false
    /// A date format, array style or the like, which both ends must agree on.
    let format: String?
    /// Whether the value travels as text, so that a `String` can hold any number.
    let isText: Bool

    var name: String { isField ? "field '\(owner).\(symbol.name)'" : "parameter '\(symbol.name)' of '\(owner)'" }

    /// Whether its reader can do without it.
    var isDispensable: Bool { type.mayBeAbsent || defaultValue != nil }

    /// The fields of `type`, or `nil` if it is not a model.
    static func fields(of type: ValueType, in api: API, keyPrefix: String = "", isText: Bool = false) -> [Slot]? {
        guard case .declared(let id, let arguments) = type.withoutOptional, let model = api[id].model else {
            return nil
        }
        return model.fields.map { field in
            let own = field.type.resolved.substituting(arguments)
            return Slot(
                key: keyPrefix + field.wireKey, symbol: field.symbol, owner: api[id].qualifiedName, isField: true,
                type: type.isOptional && !own.mayBeAbsent ? .optional(own) : own, defaultValue: field.defaultValue,
                isConstant: field.isConstant, format: field.dateFormat?.rawValue, isText: isText)
        }
    }

    /// The keys of a reply's JSON object: the one that `@unwrap` names, or else the fields of the result.
    static func reply(_ type: ValueType, under key: String?, of operation: Operation, in api: API) -> [Slot]? {
        guard let key else { return fields(of: type, in: api) }
        let symbol = operation.endpoint.symbol
        return [
            Slot(
                key: key, symbol: symbol, owner: operation.service.symbol.name, isField: true, type: type,
                defaultValue: nil,
                format: nil, isText: false)
        ]
    }

    /// The parts of a request. With `opensBody`, a model that is the body gives its fields.
    static func request(of operation: Operation, in api: API, opensBody: Bool) -> [Slot] {
        let endpoint = operation.endpoint
        let segments = endpoint.placeholders
        return endpoint.parameters.flatMap { parameter -> [Slot] in
            let type = parameter.type.resolved
            var key = parameter.role.wireKey ?? "the whole URL"
            var style: String?
            var isText = true
            switch parameter.role {
            case .path(let allowsSlashes):
                key = "placeholder \((segments.firstIndex(of: parameter.symbol.name) ?? 0) + 1)"
                style = allowsSlashes ? "slashes" : nil
            case .query(_, let own):
                if own == nil, let fields = fields(of: type, in: api, keyPrefix: "query ", isText: true) {
                    return fields
                }
                if own == nil, case .dictionary = type.withoutOptional { key = "the rest of the query" }
                style = own?.rawValue
            case .field(_, let own), .file(_, let own):
                style = own?.rawValue
                isText = endpoint.fieldEncoding != .json
            case .body(let body):
                isText = body.encoding != .json
                if opensBody, body.key == nil,
                    let fields = fields(of: type, in: api, keyPrefix: "body ", isText: isText)
                {
                    return fields
                }
            case .header, .cookie, .wholeURL: break
            }
            let format = [style, parameter.dateFormat?.rawValue].compactMap(\.self).joined(separator: ", ")
            return [
                Slot(
                    key: key, symbol: parameter.symbol, owner: operation.name, isField: false, type: type,
                    defaultValue: parameter.defaultValue, format: format.isEmpty ? nil : format, isText: isText)
            ]
        }
    }
}
