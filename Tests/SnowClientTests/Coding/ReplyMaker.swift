import Foundation
import TestSupport

/// Makes JSON for `Everything`: mostly right, and wrong in the ways that readers disagree about.
struct ReplyMaker {
    var random: SeededRandom

    private static let numbers = """
        0 -0 1 -1 7 2 1.0 -0.0 1e2 1E+2 100e-2 1.5 0.1 3.133 -2.5e-3 0e999 0.000000000000001 123456789012345.6
        2147483647 2147483648 -2147483649 9007199254740993 9007199254740993.0 9007199254740993.5 9.007199254740993e15
        999999999999999999 9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809
        18446744073709551615 18446744073709551616 1e19 1e38 1e39 1e127 1e128 1e165 1e166 1e308 1e309 1e-45 1e-46 1e-128
        1e-129 5e-324 1e-400 1e99999999999999999999 0.30000000000000004 0.1000000000000000055511151231257827
        123456789012345678901234567890123456789012345678901234567890 1.00000000000000000001 1581413428000
        01 -01 - 1. 1.e2 1e 1e+ -.5 1-2 1.2.3 1e2e3 1e2.5 --1 0x10 +1 .5 NaN Infinity
        """.split(whereSeparator: \.isWhitespace).map(String.init)

    private static let stringParts = [
        "a", "plain text of some length", " ", "é", "e\u{301}", "😀", "/", "\u{7F}", "\u{FEFF}", "\u{FFFD}", "\u{2028}",
        #"\n"#, #"\""#, #"\\"#, #"\/"#, #"\b\f\r\t"#, #"\u0000"#, #"\u001f"#, #"\u00e9"#, #"\u00E9"#, #"\uFFFF"#,
        #"\ud83d\ude00"#, #"\uDBFF\uDFFF"#,
    ]

    private static let brokenStringParts = [
        #"\ud83d"#, #"\ude00"#, #"\ud83dx"#, #"\ud83d\u0041"#, #"\ud83d\n"#, #"\u12"#, #"\u12G4"#, #"\u+123"#, #"\q"#,
        #"\"#, "\n", "\u{0}",
    ]

    private static let texts = [
        "date": ["2020-02-11T09:30:28Z", "2020-02-11t09:30:28.125+01:00", "9999-12-31T23:59:59-05:00", "2020-02-30"],
        "day": ["2020-02-11", "2020-2-11"], "id": ["E621E1F8-C36C-495A-93FC-0C247A3E6E5F", "e621"],
        "url": [#"https:\/\/a.test/b?c=d"#, "/a b/é", ""], "data": ["aGk=", "", "aGk"], "kind": ["all", "none"],
        "suit": ["hearts", #"sp\u0061des"#, "clubs"], "status": ["draft", "robot", "new"],
        "type": ["cat", "canine", "none", "fish"],
    ]

    private static let members = [
        "": "text flag int small large double float decimal date day id url data epochs any patch kind count suit level"
            + #" pet channel author branch term page stocks é\" \u00e9\" e\u0301\" t\u0065xt old tracer next unknown"#,
        "pet": "type type lives good", "channel": "type type name good", "author": "id id status level",
        "term": "operand operand plus times", "page": "items items next", "stock": "count count sizes",
    ].mapValues { $0.split(separator: " ").map(String.init) }

    private static let noise: [[UInt8]] =
        [
            [0xC0, 0x80], [0x80], [0xC3], [0xED, 0xA0, 0x80], [0xF0, 0x9F, 0x98], [0xF4, 0x90, 0x80, 0x80], [0xFF], [0],
        ]
        + ["\"", "\\", "\\u", ",", ":", "{", "}", "[", "]", " ", "\n", "null", "e", "-", "0"].map { Array($0.utf8) }

    mutating func reply() -> Data {
        var bytes = Array(object("", depth: 0).utf8)
        while random.chance(25), !bytes.isEmpty {
            let index = random.below(bytes.count)
            switch random.below(4) {
            case 0: bytes.removeSubrange(index...)
            case 1: bytes.remove(at: index)
            default: bytes.insert(contentsOf: random.pick(ReplyMaker.noise), at: index)
            }
        }
        return Data(bytes)
    }

    private mutating func value(for key: String, in owner: String, depth: Int) -> String {
        if depth > 6 || random.chance(6) { return anything(depth: depth) }
        if owner == "channel", key == "type" { return random.pick(["0", "1", "2", "3"]) }
        if owner != "author" || key != "id", let texts = ReplyMaker.texts[key] { return "\"\(random.pick(texts))\"" }
        switch key {
        case "text", "name": return string()
        case "flag", "good": return random.pick(["true", "false"])
        case "any", "unknown", "branch": return anything(depth: depth)
        case "pet", "channel", "author", "term", "page": return object(key, depth: depth + 1)
        case "operand": return random.chance(60) ? object("term", depth: depth + 1) : number()
        case "next": return object(owner == "page" ? "stock" : "", depth: depth + 1)
        case "epochs", "sizes": return list("[", "]") { $0.number() }
        case "items": return list("[", "]") { $0.object("stock", depth: depth + 1) }
        case "stocks": return list("{", "}") { $0.string() + ":" + $0.object("stock", depth: depth + 1) }
        default: return key.contains("\\") ? string() : number()
        }
    }

    private mutating func object(_ kind: String, depth: Int) -> String {
        list("{", "}", atLeast: 2) { maker in
            let key = maker.random.pick(ReplyMaker.members[kind]!)
            return "\"\(key)\"" + maker.space() + ":" + maker.space() + maker.value(for: key, in: kind, depth: depth)
        }
    }

    private mutating func anything(depth: Int) -> String {
        switch random.below(depth > 6 ? 4 : 6) {
        case 0: random.pick(["null", "null", "true", "false"])
        case 1, 2: number()
        case 3: string()
        case 4: list("[", "]") { $0.anything(depth: depth + 2) }
        default: list("{", "}") { $0.string() + ":" + $0.anything(depth: depth + 2) }
        }
    }

    private mutating func number() -> String {
        if random.chance(50) { return String(random.below(4)) }
        if random.chance(60) { return random.pick(ReplyMaker.numbers) }
        // Never 0, since `JSONDecoder` wrongly refuses `0e9` as a `Double`.
        let digits = String(random.next() >> UInt64(random.below(64)) | 1)
        let fraction = random.chance(60) ? "." + String(random.next() >> UInt64(random.below(64))) : ""
        return (random.chance(30) ? "-" : "") + digits + fraction
            + (random.chance(30) ? "e\(random.below(60) - 30)" : "")
    }

    private mutating func string() -> String {
        let parts = (0..<random.below(4)).map { _ in
            random.pick(random.chance(5) ? ReplyMaker.brokenStringParts : ReplyMaker.stringParts)
        }
        return "\"\(parts.joined())\""
    }

    private mutating func list(_ start: String, _ end: String, atLeast: Int = 0, _ item: (inout Self) -> String)
        -> String
    {
        let items = (0..<atLeast + random.below(4)).map { _ in space() + item(&self) + space() }
        return start + items.joined(separator: ",") + (random.chance(2) ? "," : "") + end
    }

    private mutating func space() -> String { random.chance(90) ? "" : random.pick([" ", "\n\t", "\r\n"]) }
}
