/// Text with `{variables}`, as in a path or a server's URL.
enum PathTemplate {
    enum Piece {
        case text(String)
        case variable(String)
    }

    /// A brace without its partner is text. `{{name}}`, as Postman writes it, is a variable.
    static func pieces(of template: String) -> [Piece] {
        var pieces: [Piece] = []
        var text = ""
        var name: String?
        var depth = 0
        for scalar in template.unicodeScalars {
            if scalar == "{" { depth += 1 }
            if depth == 0 {
                text.unicodeScalars.append(scalar)
                continue
            }
            name = name ?? ""
            name?.unicodeScalars.append(scalar)
            if scalar == "}" { depth -= 1 }
            guard depth == 0, let whole = name else { continue }
            if !text.isEmpty { pieces.append(.text(text)) }
            pieces.append(.variable(String(whole.unicodeScalars.filter { $0 != "{" && $0 != "}" })))
            (text, name) = ("", nil)
        }
        text += name ?? ""
        return text.isEmpty ? pieces : pieces + [.text(text)]
    }
}
