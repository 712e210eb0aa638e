import SnowSyntax

/// Where each name or key of one scope first occurs.
///
/// Most scopes are small, and comparing a few short strings is cheaper than hashing them.
struct Claims<Key: Hashable> {
    private var few: [(key: Key, location: Location)] = []
    private var many: [Key: Location] = [:]

    var isEmpty: Bool { few.isEmpty }

    subscript(key: Key) -> Location? {
        var index = few.count
        while index > 0 {
            index -= 1
            if few[index].key == key { return few[index].location }
        }
        return many.isEmpty ? nil : many[key]
    }

    /// `key` must be new.
    mutating func insert(_ key: Key, at location: Location) {
        if few.isEmpty { few.reserveCapacity(8) }
        if few.count < 8 { few.append((key, location)) } else { many[key] = location }
    }
}
