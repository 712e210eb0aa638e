import SnowDriver
import SnowSyntax

/// A document's URI. Two spellings of one file's URI are equal.
struct DocumentID: Hashable {
    /// As the client wrote it, since clients compare URIs as text.
    let uri: String
    /// `nil` for what is not a local file, such as an untitled buffer.
    let path: String?

    var name: String { path ?? uri }

    init(uri: String) {
        self.uri = uri
        path = Self.localPath(of: uri)
    }

    init(path: String) {
        self.path = path
        let escaped = path.utf8.map { byte in
            ASCII.isLetter(byte) || ASCII.isDigit(byte) || "/-._~".utf8.contains(byte)
                ? String(Unicode.Scalar(byte)) : "%" + ASCII.hex(UInt32(byte), width: 2)
        }
        uri = "file://" + escaped.joined()
    }

    static func == (lhs: DocumentID, rhs: DocumentID) -> Bool { lhs.name == rhs.name }

    func hash(into hasher: inout Hasher) { hasher.combine(name) }

    private static func localPath(of uri: String) -> String? {
        let lowercased = uri.lowercased().utf8
        guard
            let start = ["file:///", "file://localhost/", "file:/"].first(where: { lowercased.starts(with: $0.utf8) }),
            start != "file:/" || !lowercased.starts(with: "file://".utf8)
        else { return nil }
        let bytes = percentDecoded(Array(uri.utf8.dropFirst(start.utf8.count)))
        guard !bytes.contains(0) else { return nil }
        var components: [String] = []
        for component in Path.components(of: String(decoding: bytes, as: UTF8.self)) where component != "." {
            if component == ".." { _ = components.popLast() } else { components.append(component) }
        }
        return "/" + components.joined(separator: "/")
    }

    private static func percentDecoded(_ bytes: [UInt8]) -> [UInt8] {
        var decoded: [UInt8] = []
        var rest = bytes[...]
        while let byte = rest.popFirst() {
            let digits = rest.prefix(2)
            if byte == ASCII.percent, digits.count == 2, digits.allSatisfy(ASCII.isHexDigit),
                let value = UInt8(String(decoding: digits, as: UTF8.self), radix: 16)
            {
                decoded.append(value)
                rest.removeFirst(2)
            } else {
                decoded.append(byte)
            }
        }
        return decoded
    }
}
