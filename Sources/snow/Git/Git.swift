import SnowDriver
import SnowSyntax

/// Runs git in one folder.
struct Git {
    let folder: String

    func run(_ arguments: [String], input: String = "") throws(Failure) -> [UInt8] {
        // A git hook sets these, and they would make `-C` take `folder` for the root of the work tree.
        let result = try Subprocess(
            ["git", "-C", folder] + arguments, input: input, unsetting: ["GIT_DIR", "GIT_WORK_TREE"])
        guard result.succeeded else {
            let cause = String(decoding: result.errors.prefix { $0 != ASCII.lineFeed }, as: UTF8.self)
            throw Failure("git failed in '\(folder)': \(cause)")
        }
        return result.output
    }

    /// The output of a command that prints one line.
    func line(_ arguments: [String]) throws(Failure) -> String {
        String(decoding: try run(arguments).dropLast(), as: UTF8.self)
    }

    /// The contents of files, by their objects' names.
    func contents(of objects: [String]) throws(Failure) -> [[UInt8]] {
        var output = try run(["cat-file", "--batch"], input: objects.map { $0 + "\n" }.joined())[...]
        var all: [[UInt8]] = []
        for object in objects {
            // "<object> <type> <size>", then that many bytes and a line break.
            let header = output.prefix { $0 != ASCII.lineFeed }
            guard let size = String(decoding: header, as: UTF8.self).split(separator: " ").last.flatMap({ Int($0) })
            else { throw Failure("git has no object \(object) in '\(folder)'") }
            output = output.dropFirst(header.count + 1)
            all.append(Array(output.prefix(size)))
            output = output.dropFirst(size + 1)
        }
        return all
    }
}
