import SnowSyntax

/// The result of checking the specs of one target together.
package struct CheckedSpecs: Sendable {
    /// A name that stands for something declared elsewhere.
    package struct Reference: Sendable {
        package let location: Location
        /// Of the declaration's name.
        package let definition: Location
    }

    package let trees: [SyntaxTree]
    /// Syntax errors included, in source order.
    package let diagnostics: [Diagnostic]
    /// What could be understood, for editors. Members with errors are left out or typed `JSON`, and it may hold cycles.
    package let draft: API
    /// Uses of types, generic parameters, cases and path parameters. Empty unless asked for.
    package let references: [Reference]

    /// `nil` if there is any error.
    package var api: API? { diagnostics.isEmpty ? draft : nil }

    package init(_ trees: [SyntaxTree], recordsReferences: Bool = false) {
        self.trees = trees.sorted { $0.file.path < $1.file.path }
        let checker = Checker(self.trees, recordsReferences: recordsReferences)
        draft = checker.check()
        diagnostics = (self.trees.flatMap(\.diagnostics) + checker.diagnostics).inSourceOrder()
        references = checker.references
    }
}
