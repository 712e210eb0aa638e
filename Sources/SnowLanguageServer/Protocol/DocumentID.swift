import SnowDriver
import SnowSyntax
import SnowWorkspace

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
        uri = "file://" + PercentEncoding.encoded(path: path)
    }

    static func == (lhs: DocumentID, rhs: DocumentID) -> Bool { lhs.name == rhs.name }

    func hash(into hasher: inout Hasher) { hasher.combine(name) }

    private static func localPath(of uri: String) -> String? {
        let lowercased = uri.lowercased().utf8
        guard
            let start = ["file:///", "file://localhost/", "file:/"].first(where: { lowercased.starts(with: $0.utf8) }),
            start != "file:/" || !lowercased.starts(with: "file://".utf8)
        else { return nil }
        let path = PercentEncoding.decoded(String(decoding: uri.utf8.dropFirst(start.utf8.count), as: UTF8.self))
        guard !path.utf8.contains(0) else { return nil }
        return Path.tidied(path)
    }
}
