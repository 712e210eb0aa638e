#if canImport(XcodeProjectPlugin)
import PackagePlugin
import XcodeProjectPlugin

extension SnowPlugin: XcodeBuildToolPlugin {
    func createBuildCommands(context: XcodePluginContext, target: XcodeTarget) throws -> [Command] {
        let described = SpecTarget(target, of: context.xcodeProject)
        return commands(
            for: described, importing: described.namedModules, tool: try context.tool(named: "snow-generate").url,
            output: context.pluginWorkDirectoryURL)
    }
}
#endif
