extension SnowCommand {
    static func command(for target: SpecTarget) -> [String] { ["format"] }
}
