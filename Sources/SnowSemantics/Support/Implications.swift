/// Rules of the form "if all of these facts hold, so does that one", solved in linear time.
struct Implications {
    private var conclusions: [Int] = []
    private var unmetCounts: [Int] = []
    private var rulesByPremise: [[Int]]
    private var given: [Int] = []

    init(factCount: Int) { rulesByPremise = Array(repeating: [], count: factCount) }

    mutating func add(_ conclusion: Int, ifAll premises: [Int]) {
        guard !premises.isEmpty else { return given.append(conclusion) }
        for premise in premises { rulesByPremise[premise].append(conclusions.count) }
        conclusions.append(conclusion)
        unmetCounts.append(premises.count)
    }

    /// Whether each fact follows from the rules.
    func solve() -> [Bool] {
        var holds = [Bool](repeating: false, count: rulesByPremise.count)
        var unmet = unmetCounts
        var pending = given
        while let fact = pending.popLast() {
            guard !holds[fact] else { continue }
            holds[fact] = true
            for rule in rulesByPremise[fact] {
                unmet[rule] -= 1
                if unmet[rule] == 0 { pending.append(conclusions[rule]) }
            }
        }
        return holds
    }
}
