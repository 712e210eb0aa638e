import SnowJSON

/// Text for a hover or a completion, which a client shows as Markdown or as plain text.
struct Markup {
    enum Block {
        case code(String, language: String)
        case prose(String)
    }

    var blocks: [Block] = []

    mutating func add(documentation lines: [String]) {
        if !lines.isEmpty { blocks.append(.prose(lines.joined(separator: "\n"))) }
    }

    /// Adds a line such as ``JSON key: `user_id` ``.
    mutating func add(_ label: String, value: String) {
        let fence = Self.fence(for: value, atLeast: 1)
        let padding = fence.utf8.count > 1 ? " " : ""
        blocks.append(.prose("\(label): \(fence)\(padding)\(value)\(padding)\(fence)"))
    }

    func json(asMarkdown: Bool) -> JSONValue {
        let parts = blocks.map { block in
            switch block {
            case .prose(let text): return text
            case .code(let text, let language):
                let fence = Self.fence(for: text, atLeast: 3)
                return asMarkdown ? "\(fence)\(language)\n\(text)\n\(fence)" : text
            }
        }
        return .object([
            "kind": .string(asMarkdown ? "markdown" : "plaintext"), "value": .string(parts.joined(separator: "\n\n")),
        ])
    }

    /// More back-ticks than any run in `text`, so that a spec's own strings cannot end the code early.
    private static func fence(for text: String, atLeast count: Int) -> String {
        let longest = text.utf8.split { $0 != UInt8(ascii: "`") }.map(\.count).max() ?? 0
        return String(repeating: "`", count: max(count, longest + 1))
    }
}
