import Foundation

extension SnowCommand {
    static func runs(for targets: [SpecTarget], list: [String], options: [String]) throws -> [Run] {
        try withSpecs(targets).map { target in
            let output = target.folder.appendingPathComponent("Generated").path
            return Run(
                targets: [target], command: ["generate", "--output", output] + list,
                paths: target.specs + target.ownConfigurations)
        }
    }
}
