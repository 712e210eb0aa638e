import SnowSyntax

extension JSONValue {
    /// The value as JSON text: on one line, or indented by two spaces. It has no final line break.
    package func text(indented: Bool = false) -> String {
        var output = ""
        write(to: &output, margin: indented ? "\n" : "")
        return output
    }

    private func write(to output: inout String, margin: String) {
        let inner = margin.isEmpty ? "" : margin + "  "
        switch kind {
        case .null: output += "null"
        case .bool(let value): output += value ? "true" : "false"
        case .number(let text): output += text
        case .string(let text): output += StringLiteral.json(text)
        case .array(let elements):
            output += "["
            for (index, element) in elements.enumerated() {
                output += index == 0 ? inner : "," + inner
                element.write(to: &output, margin: inner)
            }
            output += elements.isEmpty ? "]" : margin + "]"
        case .object(let members):
            output += "{"
            for (index, member) in members.enumerated() {
                output += index == 0 ? inner : "," + inner
                output += StringLiteral.json(member.key)
                output += margin.isEmpty ? ":" : ": "
                member.value.write(to: &output, margin: inner)
            }
            output += members.isEmpty ? "}" : margin + "}"
        }
    }
}
