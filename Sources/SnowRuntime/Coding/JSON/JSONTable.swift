import Foundation

/// Where each value of a JSON text is, found in one pass over its bytes.
///
/// It takes what `JSONDecoder` takes: a comma may end a list, and the inside of a string or number is checked only
/// if it is read. Apps are mostly run as debug builds, so the loops here use no generic function.
struct JSONTable {
    /// A key, a value, or the bracket that closes a container. Its first byte says which.
    struct Token {
        let start: Int
        /// Four times `end`, plus the flags.
        var packed: Int

        /// The byte after a scalar, or the token that closes a container.
        var end: Int { packed &>> 2 }
        var isContainer: Bool { packed & 1 != 0 }
        /// Whether a string is ASCII without escapes, an object has only such keys, or a number has only digits.
        var isPlain: Bool { packed & 2 == 0 }
    }

    let bytes: UnsafePointer<UInt8>
    let tokens: UnsafeMutablePointer<Token>
    /// How many containers enclose the deepest value.
    let depth: Int

    /// `nil` if `text` is not JSON in UTF-8, and an error if it nests too deep. `text` must outlive the table.
    init?(_ text: UnsafeRawBufferPointer, _ cancellation: Cancellation) throws {
        guard let start = text.baseAddress?.assumingMemoryBound(to: UInt8.self), text.count < Int.max / 4 else {
            return nil
        }
        var scanner = JSONScanner(bytes: start, length: text.count, cancellation: cancellation)
        do {
            try scanner.scan()
        } catch {
            free(scanner.tokens)
            if error is JSONScanner.Malformed { return nil }
            throw error
        }
        (bytes, tokens, depth) = (start, scanner.tokens, scanner.greatestDepth)
    }

    /// The table is no class, since counting references to it would take a tenth of a decode.
    func deallocate() { free(tokens) }

    /// The token that follows this one and all that it holds.
    func token(after index: Int) -> Int {
        let packed: Int = tokens[index].packed
        return (packed & 1 == 0 ? index : packed &>> 2) &+ 1
    }

    func firstByte(_ index: Int) -> UInt8 { bytes[tokens[index].start] }

    func isEmptyString(_ index: Int) -> Bool {
        let token: Token = tokens[index]
        return bytes[token.start] == JSONByte.quote && token.end &- token.start == 2
    }

    /// The value of the first member with this key, from the key `start` of a plain object on.
    func member(_ key: String, of object: Int, from start: Int) -> Int? {
        var key: String = key
        return key.withUTF8 { wanted in
            let (end, length) = (tokens[object].end, wanted.count)
            var index: Int = start
            while index < end {
                let found: Token = tokens[index]
                if found.end &- found.start == length &+ 2,
                    length == 0 || memcmp(bytes + found.start + 1, wanted.baseAddress!, length) == 0
                {
                    return index &+ 1
                }
                index = token(after: index &+ 1)
            }
            return nil
        }
    }

    /// The whole text of a value.
    func text(_ index: Int) -> UnsafeBufferPointer<UInt8> {
        let token: Token = tokens[index]
        let end: Int = token.isContainer ? tokens[token.end].start + 1 : token.end
        return UnsafeBufferPointer(start: bytes + token.start, count: end - token.start)
    }
}
