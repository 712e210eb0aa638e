import SnowAnalysis
import SnowSyntax

/// The changes from one text to another, in the form that `patch` and `git apply` read.
///
/// Lines that occur once in each text anchor the match, as in patience diff. That takes O(n log n) time even when every
/// line changes, which is common for a formatter and makes a minimal diff quadratic.
package struct UnifiedDiff {
    private typealias Line = ArraySlice<UInt8>

    private struct Change {
        let old: Range<Int>
        let new: Range<Int>
    }

    private static let context = 3

    private let old: [Line]
    private let new: [Line]

    package init(from old: String, to new: String) {
        self.old = Self.lines(of: old)
        self.new = Self.lines(of: new)
    }

    /// Empty if the texts are the same.
    package func text(path: String) -> String {
        var hunks: [[Change]] = []
        for change in changes() {
            if let last = hunks.last?.last, change.old.lowerBound - last.old.upperBound <= 2 * Self.context {
                hunks[hunks.count - 1].append(change)
            } else {
                hunks.append([change])
            }
        }
        guard !hunks.isEmpty else { return "" }
        // A tab ends a name that holds spaces, and quotes protect any other special character.
        let quoted = StringLiteral.quoted(path)
        let name = quoted != "\"\(path)\"" ? quoted : path.utf8.contains(ASCII.space) ? path + "\t" : path
        return "--- \(name)\n+++ \(name)\n" + hunks.map(text(of:)).joined()
    }

    private func text(of hunk: [Change]) -> String {
        let (first, last) = (hunk[0], hunk[hunk.count - 1])
        let before = min(Self.context, first.old.lowerBound)
        let after = min(Self.context, old.count - last.old.upperBound)
        func range(_ start: Int, _ end: Int) -> String {
            let count = end + after - (start - before)
            return "\(start - before + (count == 0 ? 0 : 1)),\(count)"
        }
        var text = "@@ -\(range(first.old.lowerBound, last.old.upperBound)) "
        text += "+\(range(first.new.lowerBound, last.new.upperBound)) @@\n"
        func add(_ marker: String, _ lines: ArraySlice<Line>) {
            for line in lines {
                text += marker + String(decoding: line, as: UTF8.self)
                if line.last != ASCII.lineFeed { text += "\n\\ No newline at end of file\n" }
            }
        }
        var position = first.old.lowerBound - before
        for change in hunk {
            add(" ", old[position..<change.old.lowerBound])
            add("-", old[change.old])
            add("+", new[change.new])
            position = change.old.upperBound
        }
        add(" ", old[position..<position + after])
        return text
    }

    private func changes() -> [Change] {
        var changes: [Change] = []
        var start = (old: 0, new: 0)
        for anchor in anchors() + [(old.count, new.count)] {
            var end = anchor
            while start.old < end.old, start.new < end.new, old[start.old] == new[start.new] {
                start = (start.old + 1, start.new + 1)
            }
            while start.old < end.old, start.new < end.new, old[end.old - 1] == new[end.new - 1] {
                end = (end.old - 1, end.new - 1)
            }
            if start != end { changes.append(Change(old: start.old..<end.old, new: start.new..<end.new)) }
            start = (anchor.old + 1, anchor.new + 1)
        }
        return changes
    }

    /// The longest run of unique lines that come in the same order in both texts.
    private func anchors() -> [(old: Int, new: Int)] {
        let oldPlaces = Self.uniquePlaces(in: old)
        let newPlaces = Self.uniquePlaces(in: new)
        var pairs: [(old: Int, new: Int, previous: Int?)] = []
        var runEnds: [Int] = []
        for line in new {
            guard let oldPlace = oldPlaces[line] ?? nil, let newPlace = newPlaces[line] ?? nil else { continue }
            let length = partitionPoint(upTo: runEnds.count) { pairs[runEnds[$0]].old >= oldPlace }
            pairs.append((oldPlace, newPlace, length > 0 ? runEnds[length - 1] : nil))
            if length == runEnds.count { runEnds.append(pairs.count - 1) } else { runEnds[length] = pairs.count - 1 }
        }
        guard let last = runEnds.last else { return [] }
        return sequence(first: last) { pairs[$0].previous }.map { (pairs[$0].old, pairs[$0].new) }.reversed()
    }

    /// The index of each line, or `nil` for one that is repeated.
    private static func uniquePlaces(in lines: [Line]) -> [Line: Int?] {
        Dictionary(lines.enumerated().map { ($1, $0) }) { _, _ in nil }
    }

    /// The lines of `text`, each with its line feed.
    private static func lines(of text: String) -> [Line] {
        let bytes = Array(text.utf8)
        var lines: [Line] = []
        var start = 0
        while start < bytes.count {
            let end = bytes[start...].firstIndex(of: ASCII.lineFeed).map { $0 + 1 } ?? bytes.count
            lines.append(bytes[start..<end])
            start = end
        }
        return lines
    }
}
