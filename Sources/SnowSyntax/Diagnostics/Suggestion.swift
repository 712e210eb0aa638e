/// The candidate that `name` is most likely a misspelling of, if one is close. Ties go to the first in sorted order.
package func nearestName(to name: String, among candidates: [String]) -> String? {
    let typed = Array(name.lowercased().utf8)
    guard typed.count <= 100 else { return nil }
    var best: String?
    var allowed = max(1, (typed.count + 1) / 3)
    for candidate in candidates where abs(candidate.utf8.count - typed.count) <= allowed {
        let distance = editDistance(typed, Array(candidate.lowercased().utf8))
        // Any one letter is a single edit away from any other, which suggests nothing.
        guard distance <= allowed, distance < typed.count else { continue }
        if let best, distance == allowed, best < candidate { continue }
        best = candidate
        allowed = distance
    }
    return best
}

/// Insertions, deletions, substitutions and swaps of neighbours.
private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
    var twoBack = [Int](repeating: 0, count: b.count + 1)
    var previous = Array(0...b.count)
    var current = twoBack
    var i = 0
    while i < a.count {
        current[0] = i + 1
        var j = 0
        while j < b.count {
            var cost = previous[j] + (a[i] == b[j] ? 0 : 1)
            if previous[j + 1] < cost { cost = previous[j + 1] + 1 }
            if current[j] < cost { cost = current[j] + 1 }
            if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j], twoBack[j - 1] < cost { cost = twoBack[j - 1] + 1 }
            current[j + 1] = cost
            j += 1
        }
        swap(&twoBack, &previous)
        swap(&previous, &current)
        i += 1
    }
    return previous[b.count]
}
