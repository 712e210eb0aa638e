import SnowJSON

/// Why a message was refused.
struct ResponseError: Error {
    enum Code: Int {
        case parseError = -32700
        case invalidRequest = -32600
        case methodNotFound = -32601
        case invalidParams = -32602
        case serverNotInitialized = -32002
        case requestFailed = -32803
    }

    let code: Code
    let message: String

    init(_ code: Code, _ message: String) {
        self.code = code
        self.message = message
    }

    var json: JSONValue { .object(["code": .int(code.rawValue), "message": .string(message)]) }
}

extension JSONValue {
    /// The value at a path of keys, such as `textDocument.uri`.
    subscript(path path: String) -> JSONValue? {
        path.split(separator: ".").reduce(Optional(self)) { $0?[String($1)] }
    }

    /// A parameter without which the message means nothing.
    func require<Value>(_ path: String, _ read: (JSONValue) -> Value?) throws(ResponseError) -> Value {
        guard let value = self[path: path].flatMap(read) else {
            throw ResponseError(.invalidParams, "'\(path)' is missing or invalid")
        }
        return value
    }
}
