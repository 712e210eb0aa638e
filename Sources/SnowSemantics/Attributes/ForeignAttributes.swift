/// Attributes that people write out of habit, from Swift and from other HTTP and JSON libraries.
enum ForeignAttributes {
    /// The attribute that does the same job. Its arguments may differ, so it is only suggested.
    static func counterpart(of name: String) -> AttributeName? {
        switch name.lowercased().filter({ $0 != "_" }) {
        case "baseurl", "baseuri", "basepath", "host", "server": .url
        case "authenticated", "authorized", "authorization", "requiresauth", "secured": .auth
        case "bearer", "apikey", "accesstoken": .token
        case "throws", "failure": .error
        case "retries": .retry
        case "paged", "paginated", "pagination", "paging", "pageable": .pages
        case "sensitive", "redacted", "password": .secret
        case "sample", "examples": .example
        case "xsrf": .csrf
        case "mock": .mockable
        case "param", "queryparam", "queryitem": .query
        case "codingkey", "codedat", "jsonkey", "jsonproperty", "serializedname", "serialname": .key
        case "discriminator": .tag
        case "frozen": .closed
        case "obsolete": .deprecated
        default: nil
        }
    }

    /// Whether it is one of Swift's that generated code has already, or has no use for.
    static func isSwifts(_ name: String) -> Bool {
        [
            "discardableResult", "MainActor", "Sendable", "escaping", "objc", "objcMembers", "inlinable",
            "preconcurrency", "Observable", "Published", "dynamicMemberLookup",
        ].contains(name)
    }
}
