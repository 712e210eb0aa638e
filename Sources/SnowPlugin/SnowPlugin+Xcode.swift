#if canImport(XcodeProjectPlugin)
import PackagePlugin
import XcodeProjectPlugin

extension SnowPlugin: XcodeBuildToolPlugin {
    func createBuildCommands(context: XcodePluginContext, target: XcodeTarget) throws -> [Command] {
        try commands(
            for: target.displayName, files: target.inputFiles.map(\.url), root: context.xcodeProject.directoryURL,
            tool: context.tool(named: "snow-generate").url, output: context.pluginWorkDirectoryURL)
    }
}
#endif
