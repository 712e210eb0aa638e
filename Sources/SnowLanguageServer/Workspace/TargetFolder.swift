import SnowDriver
import SnowSyntax

/// The folder whose specs share a namespace. `docs/editors.md` states the rule for users.
struct TargetFolder: Hashable {
    /// What a search of the folder found.
    struct Listing {
        var specs: [String] = []
        var configuration: String?
        /// How many names were looked at, as a measure of the search's cost.
        var entryCount = 0
    }

    private static let manifestName = "Package.swift"
    /// Where SwiftPM looks for a target that states no path.
    private static let targetParents: Set<String> = ["Sources", "Source", "src", "srcs", "Tests"]

    let path: String
    /// Whether nothing marks it as a target. Its subfolders are then no part of it.
    let isLoose: Bool

    /// The target of the specs that lie directly in `folder`.
    init(around folder: String) {
        let marked = Self.markedTarget(around: folder)
        path = marked ?? folder
        isLoose = marked == nil
    }

    /// Lists the specs without those of other targets below this one. What cannot be listed is passed over.
    func list() -> Listing {
        var listing = Listing()
        var seen: Set<String> = []
        var pending = [path]
        while let folder = pending.popLast() {
            guard let real = try? FileSystem.realPath(folder), seen.insert(real).inserted else { continue }
            let names = (try? FileSystem.list(folder)) ?? []
            listing.entryCount += names.count
            var files: [String] = []
            for name in names {
                let path = Path.join(folder, name)
                let isWanted = name.hasSuffix(SpecSet.fileExtension) || name == Configuration.fileName
                guard isWanted || !isLoose, let kind = FileSystem.kind(of: path) else { continue }
                if kind == .file, isWanted { files.append(path) }
                if kind == .folder, !isLoose { pending.append(path) }
            }
            guard !files.isEmpty, folder == path || TargetFolder(around: folder) == self else { continue }
            listing.specs += files.filter { $0.hasSuffix(SpecSet.fileExtension) }
            listing.configuration = listing.configuration ?? files.first { !$0.hasSuffix(SpecSet.fileExtension) }
        }
        return listing
    }

    private static func markedTarget(around folder: String) -> String? {
        // From the inside out, as far as the root of the package, Xcode project or repository.
        var chain = [folder]
        while let last = chain.last, last != "/", !holds(manifestName, in: last), !holds(".git", in: last),
            !holdsXcodeProject(last)
        {
            chain.append(Path.parent(of: last))
        }
        let root = chain[chain.count - 1]
        let belowRoot = chain.dropLast()
        let isPackage = holds(manifestName, in: root)
        let isXcodeProject = holdsXcodeProject(root)
        if isPackage {
            let stated = statedPaths(inManifestOf: root)
            if let target = chain.first(where: stated.contains) { return target }
            if let parent = belowRoot.last, targetParents.contains(Path.name(of: parent)), belowRoot.count > 1 {
                return chain[chain.count - 3]
            }
        }
        // Beside a manifest or a project, snow.json holds the settings that all targets share.
        let candidates = isPackage || isXcodeProject ? belowRoot : chain[...]
        if let configured = candidates.first(where: { holds(Configuration.fileName, in: $0) }) { return configured }
        if isXcodeProject { return belowRoot.last }
        return isPackage ? nil : belowRoot.first { ["Sources", "Tests"].contains(Path.name(of: Path.parent(of: $0))) }
    }

    private static func holds(_ name: String, in folder: String) -> Bool {
        FileSystem.kind(of: Path.join(folder, name)) != nil
    }

    private static func holdsXcodeProject(_ folder: String) -> Bool {
        ((try? FileSystem.list(folder)) ?? []).contains { $0.hasSuffix(".xcodeproj") }
    }

    /// The folders that the manifest names as `path: "…"`. It is read as text: running it would take seconds.
    private static func statedPaths(inManifestOf root: String) -> Set<String> {
        let manifest = Path.join(root, manifestName)
        guard FileSystem.kind(of: manifest) == .file, let bytes = try? FileSystem.read(manifest, limit: Limits.fileSize)
        else { return [] }
        var paths: Set<String> = []
        for line in bytes.split(whereSeparator: ASCII.isLineBreak) {
            let pieces = line.split(separator: ASCII.quote, omittingEmptySubsequences: false)
            for index in stride(from: 1, to: pieces.count, by: 2) {
                let code = String(decoding: pieces[index - 1].filter { !ASCII.isBlank($0) }, as: UTF8.self)
                if code.hasPrefix("//") { break }
                guard code.hasSuffix("path:"), !code.hasSuffix(".package(path:") else { continue }
                let components = Path.components(of: String(decoding: pieces[index], as: UTF8.self))
                paths.insert(components.filter { $0 != "." }.reduce(root, Path.join))
            }
        }
        return paths
    }
}
