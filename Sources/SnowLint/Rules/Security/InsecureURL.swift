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
            let parts = URLParts(url.text)
            guard parts.scheme == "http" || parts.scheme == "ws", !parts.isLocal else { continue }
            context.report("traffic to '\(parts.host)' is not encrypted; use '\(parts.scheme)s://'", at: url.location)
        }
    }
}
