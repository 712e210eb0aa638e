import Foundation
import PackagePlugin

/// Compiles a target's `.snow` files into Swift before the target itself is compiled.
@main
struct SnowPlugin: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        try commands(
            for: target.name, files: target.sourceModule?.sourceFiles.map(\.url) ?? [],
            root: context.package.directoryURL, tool: context.tool(named: "snow-generate").url,
            output: context.pluginWorkDirectoryURL)
    }

    /// `root` holds the `snow.json` for targets without one of their own.
    func commands(for target: String, files: [URL], root: URL, tool: URL, output: URL) throws -> [Command] {
        let specs = files.filter { $0.pathExtension == "snow" }.sorted { $0.path < $1.path }
        var configurations = files.filter { $0.lastPathComponent == "snow.json" }
        guard configurations.count <= 1 else {
            Diagnostics.error(
                "'\(target)' has more than one snow.json: \(configurations.map(\.path).joined(separator: ", "))")
            return []
        }
        let shared = root.appendingPathComponent("snow.json")
        if configurations.isEmpty, FileManager.default.fileExists(atPath: shared.path) { configurations = [shared] }
        guard !specs.isEmpty || !configurations.isEmpty else { return [] }

        let shards = shardCount(for: specs)
        let inputs = specs + configurations
        return [
            .buildCommand(
                displayName: "Compiling the Snow specs of \(target)", executable: tool,
                arguments: [output.path, String(shards)] + inputs.map(\.path), inputFiles: inputs,
                outputFiles: (1...shards).map { output.appendingPathComponent("Shard\($0).snow.swift") })
        ]
    }

    /// Outputs are named before a spec is read. More of them make an edit cheaper, and a clean build a little dearer.
    /// The steps are wide because a new count recompiles everything.
    private func shardCount(for specs: [URL]) -> Int {
        let bytes = specs.reduce(0) {
            $0 + ((try? $1.resolvingSymlinksInPath().resourceValues(forKeys: [.fileSizeKey]).fileSize) ?? 0)
        }
        return bytes < 4_000 ? 4 : bytes < 64_000 ? 16 : 64
    }
}
