extension SnowCommand {
    /// One for all targets, so that it knows how each uses the types that they share.
    static func runs(for targets: [SpecTarget], list: [String], options: [String]) throws -> [Run] {
        [Run(targets: try withSpecs(targets), command: ["lint", "--package"] + list)]
    }
}
