/// The parts of a base URL that the checker has accepted.
struct URLParts {
    let scheme: String
    let userInformation: Substring?
    /// In lower case, with the brackets of an IPv6 address.
    let host: String
    let path: Substring
    let query: Substring

    init(_ text: String) {
        let schemeEnd = text.firstIndex(of: ":") ?? text.startIndex
        scheme = text[..<schemeEnd].lowercased()
        let rest = text[schemeEnd...].dropFirst("://".count)
        var authority = rest.prefix { $0 != "/" && $0 != "?" }
        path = rest[authority.endIndex...].prefix { $0 != "?" }
        query = rest[path.endIndex...].dropFirst()
        let at = authority.lastIndex(of: "@")
        userInformation = at.map { authority[..<$0] }
        if let at { authority = authority[at...].dropFirst() }
        let name = authority.lastIndex(of: "]").map { authority[...$0] } ?? authority.prefix { $0 != ":" }
        host = name.lowercased()
    }

    /// Whether traffic to the host stays on this machine or a private network.
    var isLocal: Bool {
        if host.hasPrefix("[") { return host == "[::1]" || ["[fe80:", "[fc", "[fd"].contains(where: host.hasPrefix) }
        let labels = host.split(separator: ".")
        let octets = labels.compactMap { UInt8($0) }
        guard labels.count == 4, octets.count == 4 else {
            return labels.count == 1 || ["localhost", "local", "internal", "test"].contains(labels.last)
        }
        switch (octets[0], octets[1]) {
        case (0, 0), (127, _), (10, _), (172, 16...31), (192, 168), (169, 254): return true
        default: return false
        }
    }

    static func pairs(inQuery query: some StringProtocol) -> [(name: String, value: String)] {
        query.split(separator: "&").map { pair in
            let name = pair.prefix { $0 != "=" }
            return (String(name), String(pair[name.endIndex...].dropFirst()))
        }
    }
}
