import SnowSyntax

/// Gathers the findings of both comparisons, so that a change which breaks the wire and the source is listed once.
final class ChangeLog {
    private struct Key: Hashable {
        let id: String
        let subject: Location
    }

    private(set) var changes: [Change] = []
    private var indices: [Key: Int] = [:]

    func add(_ change: Change, breaksWire: Bool = false, breaksSource: Bool = false) {
        let key = Key(id: change.kind.id, subject: change.subject)
        let index = indices[key] ?? changes.count
        if index == changes.count {
            indices[key] = index
            changes.append(change)
        } else {
            changes[index].causes += change.causes
        }
        if changes[index].notes.isEmpty { changes[index].notes = change.notes }
        if breaksWire { changes[index].breaksWire = true }
        if breaksSource { changes[index].breaksSource = true }
    }
}
