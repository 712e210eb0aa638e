import SnowJSON
import SnowSemantics

extension SchemaExporter {
    static func schema(of scalar: Scalar, format: ValueFormat?) -> ObjectBuilder {
        let (type, name) = typeAndFormat(of: scalar)
        switch format {
        case .seconds: return ["type": .string("number"), "format": .string("unix-time")]
        case .milliseconds: return ["type": .string("number"), "format": .string("unix-time-milliseconds")]
        case .http: return ["type": .string("string"), "format": .string("http-date")]
        // Not `date-time`, by which a validator would refuse a time without an offset.
        case .pattern, .zone: return ["type": .string("string")]
        case .number: return ["type": .string("integer"), "enum": .array([.int(0), .int(1)])]
        case .string where scalar == .bool:
            return ["type": .string("string"), "enum": .array([.string("true"), .string("false")])]
        case .string: return ["type": .string("string"), "format": .string(name ?? "int64")]
        case .base64url:
            return ["type": .string("string"), "format": .string("base64url"), "contentEncoding": .string("base64url")]
        case .rfc3339, .arguments, .argument, nil:
            return [
                "type": .text(type?.rawValue), "format": .text(name), "minimum": scalar == .uint64 ? .int(0) : nil,
                "contentEncoding": scalar == .data ? .string("base64") : nil,
            ]
        }
    }

    private static func typeAndFormat(of scalar: Scalar) -> (JSONType?, String?) {
        switch scalar {
        case .bool: (.boolean, nil)
        case .int: (.integer, nil)
        case .int32, .int64, .uint64: (.integer, scalar.rawValue.lowercased())
        case .float, .double, .decimal: (.number, scalar.rawValue.lowercased())
        case .string: (.string, nil)
        case .url: (.string, "uri")
        case .uuid: (.string, "uuid")
        case .date: (.string, "date-time")
        case .day: (.string, "date")
        case .data: (.string, "byte")
        case .json: (nil, nil)
        }
    }
}
