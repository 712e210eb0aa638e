extension Command {
    /// In the order of `snow --help`.
    static let all: [Command] = [
        .initialize, .generate, .lint, .format, .diff, .explain, .importDocument, .sync, .exportDocument,
        .infer, .verify, .languageServer,
    ]
}
