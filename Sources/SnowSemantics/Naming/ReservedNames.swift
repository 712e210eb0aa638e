/// Names that Swift or generated code has a use for.
package enum ReservedNames {
    /// Generated code qualifies every type with one of these, so no type may hide them.
    package static let modules: Set<String> = ["Swift", "Foundation", "SnowRuntime"]
    /// What the helper types of generated code start with.
    package static let typePrefix = "_Snow"
    /// The methods of every service. Its properties can stand beside a method of the same name.
    package static let functions: Set<String> = [
        "with", "setToken", "signOut", "addBeforeSendingBlock", "addOnResponseBlock",
    ]
    package static let labels: Set<String> = ["_queryItems", "_payloadDescription"]

    // For the rest, back-ticks are not enough: the Swift name gets an underscore, and the wire name stays.

    /// A service or `extern` cannot be renamed, so there these are errors.
    package static let types: Set<String> = ["Self", "self", "init", "Any", "AnyObject"]
    static let nestedTypes = types.union([
        "Type", "Protocol", "hashValue", "hash", "encode", "id", "CodingKeys", "_describe",
    ])
    static let members = modules.union(["self", "Self", "init", "Type", "Protocol"])
    static let fields = members.union(["hashValue"])
    static let cases = fields.union(["rawValue", "allCases", "RawValue", "AllCases", "_declared"])
    static let parameters = members.union(labels).union(["_call", "_options"])
}
