import SnowSyntax

/// File paths as text. It works on bytes, since a `/` before an accent is not a character of its own.
package enum Path {
    package static func join(_ folder: String, _ name: String) -> String {
        if folder == "." || name.utf8.first == ASCII.slash { return name }
        return folder.utf8.last == ASCII.slash ? folder + name : "\(folder)/\(name)"
    }

    package static func components(of path: String) -> [String] {
        path.utf8.split(separator: ASCII.slash).map { String(decoding: $0, as: UTF8.self) }
    }

    package static func name(of path: String) -> String { components(of: path).last ?? path }

    package static func parent(of path: String) -> String {
        let parent = components(of: path).dropLast().joined(separator: "/")
        return path.utf8.first == ASCII.slash ? "/" + parent : parent.isEmpty ? "." : parent
    }

    /// `path` from the root, with its symbolic links as they are.
    package static func absolute(_ path: String) -> String {
        path.utf8.first == ASCII.slash ? path : join((try? FileSystem.realPath(".")) ?? ".", path)
    }
}
