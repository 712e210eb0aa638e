import SnowSemantics
import SnowSyntax

/// The words of a name or a wire key, in lower case: `X-API-Key` and `apiKey` both end in `api`, `key`.
func lowercasedWords(in name: String) -> [String] {
    name.split { $0 == "-" || $0 == "." }.flatMap { KeyStyle.words(in: String($0)) }.map { $0.lowercased() }
}

/// `name` in camel case, or `nil` if it is so already.
///
/// Underscores may stand at either end and between digits (`v1_2`), where Swift has no other way to write the name.
func camelCased(_ name: String, isUpper: Bool) -> String? {
    let bytes = name.utf8
    if let first = bytes.first, ASCII.isLetter(first), (first < 0x61) == isUpper, !bytes.contains(ASCII.underscore) {
        return nil
    }
    let leading = name.prefix { $0 == "_" }
    let trailing = name.dropFirst(leading.count).reversed().prefix { $0 == "_" }
    let core = name.dropFirst(leading.count).dropLast(trailing.count)
    let isShouted = !core.contains(where: \.isLowercase) && core.contains("_")
    var result = ""
    for word in KeyStyle.words(in: String(core)) {
        if result.last?.isNumber == true, word.first?.isNumber == true { result += "_" }
        let rest = isShouted ? word.dropFirst().lowercased() : String(word.dropFirst())
        result += result.isEmpty && !isUpper ? word.lowercased() : word.prefix(1).uppercased() + rest
    }
    return result == core ? nil : leading + result + trailing
}
