/// How `@keys` turns a Swift-style name into a key on the wire.
package enum KeyStyle: String, CaseIterable, Sendable {
    case snakeCase = "snake_case"
    case kebabCase = "kebab_case"
    case pascalCase = "pascal_case"
    case asWritten = "as_written"

    /// Underscores at either end of `name` stay as they are.
    package func key(for name: String) -> String {
        guard self != .asWritten else { return name }
        let leading = name.prefix { $0 == "_" }
        let rest = name[leading.endIndex...]
        let end = rest.lastIndex { $0 != "_" }.map(rest.index(after:)) ?? rest.startIndex
        let words = Self.words(in: String(rest[..<end])).map { $0.lowercased() }
        let joined =
            self == .pascalCase
            ? words.map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
            : words.joined(separator: self == .snakeCase ? "_" : "-")
        return leading + joined + rest[end...]
    }

    /// Splits at underscores and changes of case: `userIDs` is two words, and so are `URLValue` and `line2Text`.
    package static func words(in name: String) -> [String] {
        let scalars = Array(name.unicodeScalars)
        // Unicode's tables are slow, and nearly every name is ASCII.
        func isUpper(_ index: Int) -> Bool {
            scalars[index].isASCII
                ? (0x41...0x5A).contains(scalars[index].value) : scalars[index].properties.isUppercase
        }
        func isLower(_ index: Int) -> Bool { index < scalars.count && scalars[index].properties.isLowercase }
        var words: [String] = []
        var word = ""
        var index = 0
        while index < scalars.count {
            var endsWord = scalars[index] == "_"
            if index > 0, isUpper(index) {
                let endsPluralAcronym = isLower(index + 1) && scalars[index + 1] == "s" && !isLower(index + 2)
                endsWord = !isUpper(index - 1) || isLower(index + 1) && !endsPluralAcronym
            }
            if endsWord, !word.isEmpty {
                words.append(word)
                word = ""
            }
            if scalars[index] != "_" { word.unicodeScalars.append(scalars[index]) }
            index += 1
        }
        return word.isEmpty ? words : words + [word]
    }
}
