import Foundation

extension SnowCommand {
    /// One for each folder with a record. With `--output`, the user's words name the document and the folder.
    static func runs(for targets: [SpecTarget], list: [String], options: [String]) throws -> [Run] {
        if options.contains(where: { $0 == "--output" || $0.hasPrefix("--output=") }) {
            return [Run(targets: [], command: ["sync"])]
        }
        let runs = targets.flatMap { target in
            syncedFolders(in: target).map { Run(targets: [target], command: ["sync"] + list, paths: [$0]) }
        }
        guard runs.isEmpty else { return runs }
        throw Problem(description: "no target follows a document; start with 'snow-sync DOCUMENT --output FOLDER'")
    }

    private static func syncedFolders(in target: SpecTarget) -> [URL] {
        let found = FileManager.default.enumerator(at: target.folder, includingPropertiesForKeys: nil)
        let records = (found?.compactMap { $0 as? URL } ?? []).filter { $0.lastPathComponent == ".snow-sync" }
        return records.map { $0.deletingLastPathComponent() }.sorted { $0.path < $1.path }
    }
}
