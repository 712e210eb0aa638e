extension SnowCommand {
    /// One for all targets, so that it knows how each uses the types that they share.
    static func runs(for targets: [SpecTarget], list: [String]) -> [Run] {
        [Run(targets: targets, command: ["lint", "--package"] + list)]
    }
}
