import SnowJSON
import SnowSemantics

// A format as `x-snow-format` and `x-snow-dates` hold it: a word, or an object with `pattern`, `zone` or both.
extension ValueFormat {
    /// `nil` for the formats of generic arguments.
    var json: JSONValue? {
        switch self {
        case .zone(let name): .object(["zone": .string(name)])
        case .pattern(let text, let zone): .object(["pattern": .string(text), "zone": .text(zone)])
        default: .text(spelling.first)
        }
    }

    init?(at node: Node?) {
        if let pattern = node?.text("pattern") {
            self = .pattern(pattern, zone: node?.text("zone"))
        } else if let zone = node?.text("zone") {
            self = .zone(zone)
        } else {
            self.init(word: node?.text ?? "")
        }
    }
}
