import SnowDriver
import SnowSyntax

/// Where specs are looked for: on the disk, or in a commit. The first three work as those of `FileSystem` do.
package protocol FileTree {
    func kind(of path: String) -> FileSystem.Kind?
    func realPath(_ path: String) throws(Failure) -> String
    func list(_ folder: String) throws(Failure) -> [String]
    /// Takes many, since git reads many files as quickly as one.
    func read(_ paths: [String]) throws(Failure) -> [SourceFile]
}

extension FileTree {
    func holds(_ name: String, in folder: String) -> Bool { kind(of: Path.join(folder, name)) != nil }

    /// By name.
    func subfolders(of folder: String) -> [String: String] {
        let pairs = ((try? list(folder)) ?? []).map { ($0, Path.join(folder, $0)) }
        return Dictionary(pairs.filter { kind(of: $1) == .folder }) { first, _ in first }
    }
}

package struct Disk: FileTree {
    /// With a final slash.
    private let workingFolder: String?

    /// With `shortensPaths`, a file below the working folder is named from there, as a user would have typed it.
    package init(shortensPaths: Bool = false) { workingFolder = shortensPaths ? Path.absolute("") : nil }

    package func kind(of path: String) -> FileSystem.Kind? { FileSystem.kind(of: path) }

    package func realPath(_ path: String) throws(Failure) -> String { try FileSystem.realPath(path) }

    package func list(_ folder: String) throws(Failure) -> [String] { try FileSystem.list(folder) }

    package func read(_ paths: [String]) throws(Failure) -> [SourceFile] {
        try paths.map(name).map(SpecSet.readSource)
    }

    package func name(of path: String) -> String { workingFolder.flatMap { Path.rest(of: path, below: $0) } ?? path }
}

extension Path {
    /// An absolute path without `.` and `..`. It goes by the text, so a link in the path stays.
    package static func tidied(_ path: String) -> String {
        var kept: [String] = []
        for component in components(of: path) where component != "." {
            if component == ".." { _ = kept.popLast() } else { kept.append(component) }
        }
        return "/" + kept.joined(separator: "/")
    }

    /// `b/c` for `/a/b/c` below `/a`; `nil` unless `path` is below `folder`.
    package static func rest(of path: String, below folder: String) -> String? {
        let prefix = join(folder, "").utf8
        guard path.utf8.starts(with: prefix), path.utf8.count > prefix.count else { return nil }
        return String(decoding: path.utf8.dropFirst(prefix.count), as: UTF8.self)
    }
}
