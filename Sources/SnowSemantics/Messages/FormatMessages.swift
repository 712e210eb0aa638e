import SnowSyntax

// Formats, and the attributes for replies that bend the rules.
extension ErrorMessage {
    static func unsuitableFormat(_ format: ValueFormat, for type: String) -> Self {
        let takes =
            format == .string ? "a number or a 'Bool'" : "a " + alternatives(format.scalars.map { "'\($0.rawValue)'" })
        let written = format.spelling.joined(separator: ", ")
        return Self(.misplacedAttribute, "'@format(\(written))' is for \(takes), not for '\(type)'")
    }

    static func notADateFormat(_ word: String) -> Self { Self(.invalidArgument, "'\(word)' is no format of a 'Date'") }

    static let formatOnRawBytes = Self(
        .misplacedAttribute, "'@format' has no effect on bytes that are sent as they are")

    static func needlessZone(_ owner: String) -> Self { Self(.invalidArgument, "\(owner) has no time zone") }

    static func unknownZone(_ name: String) -> Self {
        Self(
            .invalidArgument,
            #"\#(excerpt(name)) is not a time zone: expected "UTC", an offset such as "+02:00", or a name such as "Europe/Berlin""#
        )
    }

    static let patternNeedsZone = Self(.invalidArgument, "this pattern has no offset, so it needs 'zone:'")

    static func invalidPattern(_ reason: String) -> Self { Self(.invalidArgument, "in this pattern, \(reason)") }

    static func lossyNotAllowed(on what: String) -> Self { Self(.misplacedAttribute, "'@lossy' cannot be on \(what)") }

    static var exampleOfConstant: Self {
        Self(.misplacedAttribute, "'@example' cannot be on a constant, which has its value already")
    }

    static func restType(_ type: String) -> Self {
        Self(.misplacedAttribute, "'@rest' needs a dictionary that is not optional, not '\(type)'")
    }

    static func restHasNo(_ what: String) -> Self { Self(.misplacedAttribute, "a '@rest' field has no \(what)") }

    static let secondRest = Self(.duplicateAttribute, "a model can have only one '@rest' field")

    static let arraysNeedDeep = Self(.invalidParameter, "'arrays:' is for the arrays inside a value of 'style: deep'")

    static let typeNeedsMultipart = Self(
        .invalidParameter, "only a part of a multipart form has a type; add '@multipart' to the endpoint")

    static let wildcardPartType = Self(.invalidParameter, "a part has one type, which cannot hold '*'")

    static let styledJSONPart = Self(.invalidParameter, "a JSON part has no style")

    static func objectNeedsJSONPart(_ type: String) -> Self {
        Self(.invalidParameter, "'\(type)' is sent as JSON, so its part needs a JSON type")
    }
}
