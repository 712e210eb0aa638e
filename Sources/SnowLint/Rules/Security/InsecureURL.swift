import SnowSemantics
import SnowSyntax

extension Rule {
    static let insecureURL = Rule(
        id: "insecure-url",
        summary: "A base URL uses `http://` or `ws://` for a host that is not local.",
        details: """
            Anyone on the network can read and change such traffic, tokens included, and App Transport Security \
            blocks it on Apple platforms. Loopback and private addresses are local, as are names without a dot and \
            names under `.localhost`, `.local`, `.internal` and `.test`.
            """,
        bad: """
            @url("http://api.example.com")
            service Weather {
                GET /today
                func today() -> String
            }
            """,
        good: """
            @url("https://api.example.com")
            service Weather {
                GET /today
                func today() -> String
            }
            """
    ) { context in
        for url in context.statedSettings.compactMap(\.url) {
            guard let parts = URLText(url.text), ["http", "ws"].contains(parts.scheme), !parts.isLocal else { continue }
            context.report("traffic to '\(parts.host)' is not encrypted; use '\(parts.scheme)s://'", at: url.location)
        }
    }
}

extension URLText {
    /// Whether traffic to the host stays on this machine or a private network.
    fileprivate var isLocal: Bool {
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
}
