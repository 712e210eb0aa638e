import SnowDriver
import SnowSyntax
import SnowWorkspace

#if canImport(Darwin)
import Darwin
#elseif canImport(Glibc)
import Glibc
#else
import Musl
#endif

/// The specs in `paths`, whatever any `snow.json` among them says.
func readSpecs(in paths: [String]) throws(Failure) -> [SourceFile] {
    let specs = try SpecSearch(paths).specs
    guard !specs.isEmpty else { throw .noSpecs(in: paths) }
    return try specs.map(SpecSet.readSource)
}

/// Saves new texts for specs, each in the encoding that it had. If one cannot be written, none is.
func rewriteSpecs(_ specs: [(file: SourceFile, text: String)], among all: [SourceFile]) throws(Failure) {
    FileSystem.removeLeftovers(beside: all.map(\.path))
    try requireWritable(specs.map(\.file.path))
    try FileSystem.replace(specs.map { ($0.file.path, $0.file.encoding.encode($0.text)) })
}

/// Writes new specs into `folder`. Without `replacing`, it writes none if one exists.
func writeSpecs(_ specs: [(name: String, text: String)], in folder: String, replacing: Bool) throws(Failure) {
    let outputs = specs.map { (path: Path.join(folder, $0.name), bytes: Array($0.text.utf8)) }
    let existing = outputs.map(\.path).filter { FileSystem.kind(of: $0) != nil }
    if let first = existing.first, !replacing {
        let subject = existing.count == 1 ? "'\(first)' exists" : "'\(first)' and \(existing.count - 1) more exist"
        throw Failure("\(subject), so nothing was written; '--force' replaces files")
    }
    try FileSystem.createFolder(folder)
    try FileSystem.replace(outputs)
}

/// Whether reading standard input would wait for someone to type.
var isInputATerminal: Bool { isatty(0) == 1 }

extension FileSystem {
    /// In bytes; `nil` if nothing is there.
    static func size(of path: String) -> Int? {
        var status = stat()
        return stat(path, &status) == 0 ? Int(status.st_size) : nil
    }
}

/// Replacing a file needs only the right to write its folder, so the file's own protection is checked here.
func requireWritable(_ paths: [String]) throws(Failure) {
    for path in paths {
        var status = stat()
        guard stat(path, &status) == 0, status.st_mode & 0o222 == 0 || access(path, W_OK) != 0 else { continue }
        throw Failure("cannot write '\(path)': it is read-only, so no file was changed")
    }
}
