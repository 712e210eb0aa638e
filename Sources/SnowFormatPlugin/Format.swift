extension SnowCommand {
    static func runs(for targets: [SpecTarget], list: [String]) -> [Run] {
        [Run(targets: targets, command: ["format"], paths: targets.flatMap(\.specs))]
    }
}
