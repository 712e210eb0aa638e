import Foundation

/// A temporary folder that is removed with its last reference.
package final class ScratchFolder: Sendable {
    package let path: String

    /// Creates the folder with `files`, given as text by relative path.
    package init(_ files: [String: String] = [:]) throws {
        let parent = FileManager.default.temporaryDirectory.resolvingSymlinksInPath()
        path = parent.appendingPathComponent("snow-test-\(UUID().uuidString)").path
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
        for (name, text) in files { try write(text, to: name) }
    }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    package func path(of name: String) -> String { "\(path)/\(name)" }

    package func write(_ text: String, to name: String) throws { try write(bytes: Array(text.utf8), to: name) }

    package func write(bytes: [UInt8], to name: String) throws {
        let url = URL(fileURLWithPath: path(of: name))
        try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(bytes).write(to: url)
    }

    package func read(_ name: String) throws -> String { try readText(atPath: path(of: name)) }

    package func remove(_ name: String) throws { try FileManager.default.removeItem(atPath: path(of: name)) }

    /// The sorted names in a subfolder.
    package func list(_ name: String = ".") throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: path(of: name)).sorted()
    }
}

package func readText(atPath path: String) throws -> String {
    String(decoding: try Data(contentsOf: URL(fileURLWithPath: path)), as: UTF8.self)
}
