import Foundation

extension SnowCommand {
    static func command(for target: SpecTarget) -> [String] {
        ["generate", "--output", target.folder.appendingPathComponent("Generated").path]
    }
}
