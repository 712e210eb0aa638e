/// The candidate that `name` is most likely a misspelling of, if one is close. Ties go to the same first letter, then to sorted order.
package func nearestName(to name: String, among candidates: [String]) -> String? {
    let typed = Array(name.lowercased().utf8)
    guard typed.count <= 100 else { return nil }
    func rank(_ candidate: String) -> (Int, String) { (candidate.utf8.first == name.utf8.first ? 0 : 1, candidate) }
    var best: String?
    var allowed = max(1, (typed.count + 1) / 3)
    for candidate in candidates where abs(candidate.utf8.count - typed.count) <= allowed {
        let other = Array(candidate.lowercased().utf8)
        let distance = editDistance(typed, typed.count, other, other.count, limit: allowed)
        // Any one letter is a single edit away from any other, which suggests nothing.
        guard distance <= allowed, distance < typed.count else { continue }
        if let best, distance == allowed, rank(best) < rank(candidate) { continue }
        best = candidate
        allowed = distance
    }
    return best
}

/// Counts insertions, deletions, substitutions and swaps of neighbours. Past `limit` the count is not exact.
private func editDistance(_ a: UnsafePointer<UInt8>, _ rows: Int, _ b: UnsafePointer<UInt8>, _ columns: Int, limit: Int)
    -> Int
{
    let table = UnsafeMutablePointer<Int>.allocate(capacity: 3 * (columns + 1))
    defer { table.deallocate() }
    var (twoBack, previous, current) = (table, table + columns + 1, table + 2 * (columns + 1))
    var j = 0
    while j <= columns {
        previous[j] = j
        j += 1
    }
    var i = 0
    while i < rows {
        current[0] = i + 1
        var lowest = i + 1
        j = 0
        while j < columns {
            var cost = previous[j] + (a[i] == b[j] ? 0 : 1)
            if previous[j + 1] < cost { cost = previous[j + 1] + 1 }
            if current[j] < cost { cost = current[j] + 1 }
            if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j], twoBack[j - 1] < cost { cost = twoBack[j - 1] + 1 }
            if cost < lowest { lowest = cost }
            current[j + 1] = cost
            j += 1
        }
        if lowest > limit { return lowest }
        (twoBack, previous, current) = (previous, current, twoBack)
        i += 1
    }
    return previous[columns]
}
