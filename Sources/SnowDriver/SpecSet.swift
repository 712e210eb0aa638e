import SnowSyntax

/// The specs of one target, which share a namespace, and their `snow.json`.
package struct SpecSet: Sendable {
    package static let fileExtension = ".snow"

    package let files: [SourceFile]
    package let configuration: Configuration

    package init(files: [SourceFile], configuration: Configuration = Configuration()) {
        self.files = files
        self.configuration = configuration
    }

    /// Refuses a `snow.json` with mistakes.
    package init(files: [SourceFile], configurationFile: SourceFile?) throws(Failure) {
        self.init(files: files, configuration: configurationFile.map(Configuration.init) ?? Configuration())
        guard configuration.diagnostics.isEmpty else {
            throw Failure("\(Configuration.fileName) has mistakes", diagnostics: configuration.diagnostics)
        }
    }

    /// Reading stops soon after the size limit, which the parser then reports.
    package static func readSource(_ path: String) throws(Failure) -> SourceFile {
        SourceFile(path: path, contents: try FileSystem.read(path, limit: Limits.savedFileSize))
    }
}
