#if canImport(XcodeProjectPlugin)
import Foundation
import PackagePlugin
import XcodeProjectPlugin

extension SpecTarget {
    init(_ target: XcodeTarget, of project: XcodeProject) {
        // An Xcode target has no folder of its own, so that of its first spec stands in.
        let files = target.inputFiles.map(\.url)
        let folder = files.first { $0.pathExtension == "snow" }?.deletingLastPathComponent()
        self.init(
            name: target.displayName, moduleName: target.displayName, folder: folder ?? project.directoryURL,
            root: project.directoryURL, isInXcodeProject: true)
        take(files)
        needs = moduleFolders.keys.sorted()
    }

    /// The modules that its `snow.json` names. Each may import any other.
    var namedModules: [SpecTarget] {
        moduleFolders.sorted { $0.key < $1.key }.map { name, folder in
            let ancestors = sequence(first: folder) { $0.deletingLastPathComponent() }.prefix(
                folder.pathComponents.count)
            let package = ancestors.first {
                FileManager.default.fileExists(atPath: $0.appendingPathComponent("Package.swift").path)
            }
            var module = SpecTarget(
                name: name, moduleName: name, folder: folder, root: package ?? root, isInXcodeProject: true,
                needs: needs)
            module.searchFolder()
            return module
        }
    }

    /// The tool reports whatever is wrong in the file.
    private var moduleFolders: [String: URL] {
        struct Settings: Decodable { let modules: [String: String] }
        guard let file = configurations(asCommandLine: false).first,
            let settings = try? JSONDecoder().decode(Settings.self, from: Data(contentsOf: file))
        else { return [:] }
        return settings.modules.mapValues {
            URL(fileURLWithPath: $0, relativeTo: file.deletingLastPathComponent()).standardizedFileURL
        }
    }
}
#endif
