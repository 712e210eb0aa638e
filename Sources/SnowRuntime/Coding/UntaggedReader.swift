/// For generated code: decodes an untagged union.
///
/// The first variant that decodes wins, unless it meets an unknown enum value or tag, or misses a constant, and a
/// later one fits better.
public final class _UntaggedReader<Union> {
    private let decoder: any Decoder
    private let search: Search
    private let depth: Int
    private let choice: Choice
    private let isDecided: Bool

    public init(_ decoder: any Decoder) {
        self.decoder = decoder
        // An `extern` type may run a decoder of its own, whose paths mean other places.
        guard let outer = Fit.current, outer.search.decoder === decoder as AnyObject else {
            (search, depth, choice, isDecided) = (Search(decoder), 0, Choice(), false)
            return
        }
        search = outer.search
        depth = outer.depth + 1
        (choice, isDecided) =
            depth < Search.firstRememberedDepth
            ? (Choice(), false) : search.choice(of: Union.self, at: decoder.codingPath)
    }

    public func attempt<Payload: Decodable>(_ variant: (Payload) -> Union) {
        guard !isDecided, choice.score?.unknown != 0 else { return }
        let fit = Fit(search: search, depth: depth)
        guard let payload = try? Fit.$current.withValue(fit, operation: { try Wire<Payload>(from: decoder) }) else {
            return
        }
        if let best = choice.score, !fit.score.beats(best) { return }
        choice.union = variant(payload.value)
        choice.score = fit.score
    }

    public func result() throws -> Union {
        guard let score = choice.score, let union = choice.union as? Union else {
            throw Mismatch("matches no variant of \(Union.self)").error(at: decoder.codingPath)
        }
        Fit.current?.score.add(score)
        return union
    }
}

/// How well a value suits one variant of an untagged union. Open enums and unions accept anything, so
/// decoding without an error says too little.
final class Fit: @unchecked Sendable {
    // Only the thread that is decoding touches it.
    @TaskLocal static var current: Fit?

    fileprivate let search: Search
    /// How many untagged unions enclose the one whose variant this is.
    fileprivate let depth: Int
    fileprivate var score = Score()

    fileprivate init(search: Search, depth: Int) {
        self.search = search
        self.depth = depth
    }

    func record(isKnown: Bool) {
        if isKnown { score.known += 1 } else { score.unknown += 1 }
    }

    func recordField() { score.fields += 1 }
}

private struct Score {
    /// Enum values, tags and constants that the spec declares.
    var known = 0
    var unknown = 0
    var fields = 0

    mutating func add(_ part: Score) {
        known += part.known
        unknown += part.unknown
        fields += part.fields
    }

    func beats(_ earlier: Score) -> Bool {
        if known > earlier.known { return unknown <= earlier.unknown }
        // A smaller model meets fewer unknown values only because it does not look.
        return unknown < earlier.unknown && fields >= earlier.fields
    }
}

/// The best variant so far of one union at one place.
private final class Choice {
    var union: Any?
    var score: Score?
}

/// The choices made inside one outermost union. Variants that share a key read its value once each, so without
/// these the time would multiply with each level of a recursive union.
private final class Search {
    /// Unions are seldom nested this deep, and asking a decoder for its path is slow.
    static let firstRememberedDepth = 2

    let decoder: AnyObject
    private var choices: [ObjectIdentifier: [[String]: Choice]] = [:]

    init(_ decoder: any Decoder) { self.decoder = decoder as AnyObject }

    func choice(of union: Any.Type, at codingPath: [any CodingKey]) -> (Choice, isDecided: Bool) {
        let path: [String] = codingPath.map { $0.stringValue }
        if let earlier = choices[ObjectIdentifier(union)]?[path] { return (earlier, true) }
        let choice = Choice()
        choices[ObjectIdentifier(union), default: [:]][path] = choice
        return (choice, false)
    }
}
