extension SnowCommand {
    static func runs(for targets: [SpecTarget], list: [String], options: [String]) throws -> [Run] {
        [Run(targets: try withSpecs(targets), command: ["format"], paths: targets.flatMap(\.specs))]
    }
}
