extension Command {
    /// In the order of `snow --help`.
    static let all: [Command] = [.generate, .lint, .importDocument, .exportDocument]
}
