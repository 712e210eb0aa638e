/// Some documents, such as Stripe's, describe things in HTML, which Quick Help and DocC leave out.
enum HTMLText {
    private static let blocks: Set<Substring> = ["p", "ul", "ol", "div"]
    private static let marks: [Substring: String] = ["code": "`", "strong": "**", "b": "**", "em": "*", "i": "*"]
    /// `&lt;` stays outside code, where Markdown reads it too.
    private static let entities: [Substring: Character] = [
        "amp": "&", "quot": "\"", "#39": "'", "gt": ">", "nbsp": " ",
    ]

    /// Markdown for text that starts with a block of HTML. Any other text, and any other tag, stays as it is.
    static func markdown(_ html: String) -> String {
        var rest = html.drop(while: \.isWhitespace)
        guard let first = tag(at: rest), blocks.contains(first.name) else { return html }
        var text = ""
        /// The number of the last item in each open list; `nil` for one with bullets.
        var lists: [Int?] = []
        var link: Substring?
        var isCode = false
        /// White space that is written only if more text follows.
        var gap = ""
        func write(_ piece: some StringProtocol) {
            text += (text.isEmpty ? String(gap.drop(while: \.isNewline)) : gap) + piece
            gap = ""
        }
        while let next = rest.first {
            guard let tag = tag(at: rest) else {
                let name = next == "&" ? rest.dropFirst().prefix(5).prefix { $0 != ";" } : ""
                let entity = name == "lt" && isCode ? "<" : entities[name]
                rest = rest.dropFirst(entity == nil ? 1 : name.count + 2)
                if !next.isWhitespace { write(String(entity ?? next)) } else if gap.isEmpty { gap = " " }
                continue
            }
            rest = rest[tag.whole.endIndex...]
            switch tag.name {
            case "pre", "table": return html
            case "ul", "ol":
                if tag.closes { _ = lists.popLast() } else { lists.append(tag.name == "ol" ? 0 : nil) }
                if lists.count == (tag.closes ? 0 : 1) { gap = "\n\n" }
            case "p", "div", "br": if lists.isEmpty { gap = "\n\n" } else if gap.isEmpty { gap = " " }
            case "li":
                guard !tag.closes, let number = lists.popLast() else { continue }
                let margin = String(repeating: "   ", count: min(lists.count, 8))
                lists.append(number.map { $0 + 1 })
                gap = (gap.hasPrefix("\n\n") ? "\n\n" : "\n") + margin + (number.map { "\($0 + 1). " } ?? "- ")
            case "a" where tag.closes:
                if let link { text += "](\(link))" }
                link = nil
            case "a":
                let pieces = tag.whole.split { $0 == "\"" || $0 == "'" }
                link = zip(pieces, pieces.dropFirst()).first { $0.0.hasSuffix("href=") }?.1
                if link != nil { write("[") }
            default:
                if tag.name == "code" { isCode = !tag.closes }
                if let mark = marks[tag.name], tag.closes {
                    text += mark
                } else {
                    write(marks[tag.name] ?? String(tag.whole))
                }
            }
        }
        return text
    }

    private static func tag(at text: Substring) -> (whole: Substring, name: Substring, closes: Bool)? {
        guard text.first == "<", let end = text.dropFirst().firstIndex(where: { $0 == ">" || $0 == "<" }),
            text[end] == ">"
        else { return nil }
        let closes = text.hasPrefix("</")
        let name = text[..<end].dropFirst(closes ? 2 : 1).prefix { $0.isLetter || $0.isNumber }
        return name.isEmpty ? nil : (text[...end], name, closes)
    }
}
