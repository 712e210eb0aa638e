import SnowSemantics
import SnowSyntax

/// Modules of one spec each, by name. Each may import any other.
package struct Modules {
    private let trees: [String: SyntaxTree]
    private let access: [String: Access]
    private let packages: [String: String]

    /// By default a module is public, and all are in one package.
    package init(_ specs: [String: String], access: [String: Access] = [:], packages: [String: String] = [:]) {
        trees = Dictionary(
            uniqueKeysWithValues: specs.map { ($0, SyntaxTree(parsing: SourceFile(path: "/\($0).snow", text: $1))) })
        (self.access, self.packages) = (access, packages)
    }

    package func module(_ name: String) -> Module {
        Module(
            id: name, trees: trees[name].map { [$0] } ?? [], access: access[name] ?? .public, package: packages[name]
        ) { trees[$0] == nil ? .missing(cure: "add it", available: Array(trees.keys)) : .found(module($0)) }
    }

    package func check(_ name: String) -> CheckedSpecs { CheckedSpecs(ModuleGraph(module(name))) }

    /// Throws the checker's errors, if there are any.
    package func api(_ name: String) throws -> API { try check(name).requireAPI() }
}
