import Foundation

/// The `Link` header of RFC 8288.
enum LinkHeader {
    /// The first target of each relation. Commas and semicolons count only outside `<>` and quotes.
    static func targets(in header: String, relativeTo base: URL?) -> [String: URL] {
        var targets: [String: URL] = [:]
        var rest: Substring = header[...]
        while let open = rest.firstIndex(of: "<"), let close = rest[open...].firstIndex(of: ">") {
            let target = URLParts(String(rest[rest.index(after: open)..<close]))
            rest = rest[rest.index(after: close)...]
            let relations: String = takeParameters(&rest)["rel"] ?? ""
            guard let url = (base.map { target.resolved(against: URLParts($0)) } ?? target).url else { continue }
            for relation in relations.lowercased().split(whereSeparator: \.isWhitespace) {
                targets[String(relation)] = targets[String(relation)] ?? url
            }
        }
        return targets
    }

    /// Reads `; name=value` pairs up to the comma that ends one link.
    private static func takeParameters(_ rest: inout Substring) -> [String: String] {
        var pairs: [String] = [""]
        var isQuoted = false
        while let character = rest.popFirst(), isQuoted || character != "," {
            switch character {
            case "\"": isQuoted.toggle()
            case "\\" where isQuoted: pairs[pairs.count - 1] += rest.popFirst().map(String.init) ?? ""
            case ";" where !isQuoted: pairs.append("")
            default: pairs[pairs.count - 1].append(character)
            }
        }
        var parameters: [String: String] = [:]
        for pair in pairs.reversed() {
            guard let equals = pair.firstIndex(of: "=") else { continue }
            let name: String = pair[..<equals].trimmingCharacters(in: .whitespaces).lowercased()
            parameters[name] = String(pair[pair.index(after: equals)...])
        }
        return parameters
    }
}
