/// An object put together from parameters.
struct JSONObject: Encodable {
    struct Member {
        let name: String
        let value: any Encodable
        var isStated = true
        var dates: _DateFormat = .rfc3339
    }

    let members: [Member]

    func encode(to encoder: any Encoder) throws {
        let writer = _FieldWriter(encoder)
        for member in members {
            try writer.write(member.name, member.value, stated: member.isStated, dates: member.dates)
        }
    }
}

extension JSONObject: Coded {
    static func makeCoder(_ dates: _DateFormat) -> Coder<JSONObject> { JSONObjectCoder() }
}

private final class JSONObjectCoder: Coder<JSONObject>, @unchecked Sendable {
    override func write(_ object: JSONObject, to writer: JSONWriter) throws { try writer.wrapper(object) }
}
