#if canImport(XcodeProjectPlugin)
import PackagePlugin
import XcodeProjectPlugin

extension SnowCommand: XcodeCommandPlugin {
    func performCommand(context: XcodePluginContext, arguments: [String]) throws {
        let targets = context.xcodeProject.targets.map { SpecTarget($0, of: context.xcodeProject) }
        try run(
            context.tool(named: "snow").url, on: targets, importing: targets.flatMap(\.namedModules),
            arguments: arguments, workFolder: context.pluginWorkDirectoryURL)
    }
}
#endif
