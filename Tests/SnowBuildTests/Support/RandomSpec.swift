import SnowDriver
import SnowSemantics
import SnowSyntax
import SpecSupport
import TestSupport

/// Writes a random spec from awkward names, one member a line, and drops the lines that the checker refuses.
struct RandomSpec {
    private static let names = """
        self Self init deinit Type Protocol Any AnyObject any some each class default in inout let var func case nil true \
        try await async throws repeat subscript operator import static get set willSet newValue sending isolated unsafe \
        borrowing consuming consume copy discard nonisolated indirect lazy optional package macro actor then yield \
        id ID RawValue rawValue AllCases allCases hash hashValue encode description debugDescription customMirror none \
        map flatMap take unsafelyUnwrapped unknown unknown_ value variant variants fields decoder encoder CodingKeys \
        Error Result Task Data Date URL String Int Array Optional Void Codable Decoder Hashable Sendable Identifiable \
        Element Wrapped Response Request Service Snow App Swift Foundation SnowRuntime _call _client _spec _options _id \
        _declared _Model __ baseUrl limits verbose tokenLabel tokenStorage onAuthRetry options é 名前 a A a_ T
        """.split(separator: " ").map(String.init)
    private static let defaults = [
        "Int": "-1", "Bool": "true", "Float": "16777217", "Decimal": "1.10", "String": #""\\(\"""#,
        "Day": #""2020-02-11""#,
        "URL": #""https://a.b""#, "JSON": #"["a": [nil]]"#, "Date": #""2020-02-11T00:00:00Z""#, "Data": "",
    ]

    private var random: SeededRandom
    private var typeNames: [String] = []
    private var lines: [String] = []

    init(seed: UInt64) { random = SeededRandom(seed: seed) }

    mutating func make() -> String {
        let usable = Self.names.filter { !ReservedNames.modules.contains($0) }
        typeNames = Array(usable.shuffled(using: &random).prefix(27))
        let services = (0..<3).map { _ in typeNames.removeLast() }.filter { !ReservedNames.types.contains($0) }
        for name in typeNames { declare(name, depth: 0) }
        for name in services {
            lines.append("@mockable service \(name) {")
            for _ in 0..<8 { lines.append(endpoint()) }
            lines.append("}")
        }
        while let index = firstRefusedLine() { drop(at: index) }
        return lines.joined(separator: "\n")
    }

    private func firstRefusedLine() -> Int? {
        let file = SourceFile(path: "Random.snow", text: lines.joined(separator: "\n"))
        return SpecSet(files: [file]).check().diagnostics.first.map { $0.location.position.line - 1 }
    }

    private mutating func drop(at index: Int) {
        var open = 0
        repeat {
            let line = lines.remove(at: index)
            open += line.hasSuffix("{") ? 1 : line == "}" ? -1 : 0
        } while open > 0
    }

    private mutating func name() -> String { random.pick(Self.names) }

    private mutating func maybe(_ text: String, _ percent: Int = 15) -> String { random.chance(percent) ? text : "" }

    private mutating func type(among local: [String]) -> String {
        var type = random.pick(
            random.chance(30) ? Self.defaults.keys.sorted() : !local.isEmpty && random.chance(40) ? local : typeNames)
        if random.chance(10) { type += random.chance(50) ? "<\(self.type(among: local))>" : ".\(name())" }
        return random.pick([type, type, "\(type)?", "\(type)?", "[\(type)]", "[String: \(type)]"])
    }

    private mutating func typeAndDefault(among local: [String] = []) -> String {
        guard random.chance(20), let (type, value) = Self.defaults.sorted(by: <).randomElement(using: &random) else {
            return type(among: local)
        }
        return "Snow.\(type)\(maybe("?", 40))" + (value.isEmpty ? "" : " = \(value)")
    }

    private mutating func declare(_ typeName: String, depth: Int) {
        let nested = depth < 2 && random.chance(40) ? [name(), random.pick(typeNames)] : []
        switch random.below(10) {
        case 0:
            lines.append("alias \(typeName) = \(type(among: []))")
        case 1, 2:
            let cases = (0..<6).map { _ in name() }
            lines += ["\(maybe("@closed ", 40))enum \(typeName) {"] + cases + ["}"]
            let uses = cases.enumerated().map { "f\($0): \(typeName)\(maybe("?", 70)) = .\($1)" }
            lines += ["model Uses\(lines.count) {"] + uses + ["}"]
        case 3, 4:
            lines.append("\(maybe(#"@tag("t") "#, 50))union \(typeName) {")
            for _ in 0..<6 {
                lines.append(name() + (random.chance(80) ? ": " + random.pick(nested + [type(among: nested)]) : ""))
            }
            for inner in nested { declare(inner, depth: depth + 1) }
            lines.append("}")
        default:
            let generics = random.chance(15) ? [name()] : []
            lines.append("\(maybe("@deprecated "))model \(typeName)\(generics.map { "<\($0)>" }.joined()) {")
            lines.append(
                random.chance(30)
                    ? "...\(random.pick(typeNames))" : "\(maybe("@deprecated "))id: \(type(among: nested + generics))")
            for _ in 0..<6 {
                let name = random.chance(15) ? random.pick(typeNames + nested + generics) : name()
                lines.append(
                    "\(maybe("@deprecated "))\(maybe("@id ", 5))\(maybe("const ", 8))\(name): \(typeAndDefault(among: nested + generics))"
                )
            }
            for inner in nested { declare(inner, depth: depth + 1) }
            lines.append("}")
        }
    }

    private mutating func endpoint() -> String {
        let placeholder = name()
        let parameters = (0..<random.below(4)).map { _ in
            "@field \(maybe(name() + " ", 30))\(name()): \(typeAndDefault())"
        }
        let attributes =
            maybe("@deprecated ") + maybe("@error(\(random.pick(typeNames))) ", 30)
            + (parameters.isEmpty ? "" : "@json ")
        let all = ["\(maybe("_ "))\(placeholder): Snow.Int"] + parameters
        return
            "\(attributes)POST /<\(placeholder)> func \(name())(\(all.joined(separator: ", ")))\(maybe(" -> " + type(among: []), 70))"
    }
}
