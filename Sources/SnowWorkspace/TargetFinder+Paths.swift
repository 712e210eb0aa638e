import SnowDriver

extension TargetFinder {
    /// The target that the specs in `paths`, which are files or folders, make together.
    ///
    /// Without `configurationPath`, the `snow.json` is the one among the paths, or else the nearest above them.
    package func target(paths: [String], configurationPath: String? = nil) throws(Failure) -> Target {
        let found = try SpecSearch(paths)
        guard !found.specs.isEmpty else { throw .noSpecs(in: paths) }
        let configurations = configurationPath.map { [$0] } ?? found.applicableConfigurations
        if configurations.count > 1 {
            let both = configurations.prefix(2).map { "'\($0)'" }.joined(separator: " and ")
            throw Failure("found both \(both), but a run covers one target: run each alone, or choose with --config")
        }
        let specs = try SpecSet(files: Disk().read(found.specs), configurationFile: Disk().read(configurations).first)
        return target(Contents(specs, configurationPath: configurations.first), around: folder(of: paths))
    }

    /// The first folder among `paths`, or else that of the first file.
    package func folder(of paths: [String]) -> String {
        let folder = paths.first { files.kind(of: $0) == .folder } ?? Path.parent(of: paths.first ?? ".")
        return Path.tidied(Path.absolute(folder))
    }
}
