import SnowSemantics
import SnowSyntax

extension Rule {
    static let shadowedType = Rule(
        id: "shadowed-type",
        summary: "A top-level type hides one that Swift code needs.",
        details: """
            The generated code compiles, but in the rest of the module `Task { }`, `any Error` or `Result<…>` now \
            means the spec's type. A type's name is not on the wire, so rename it, or nest it in a model.
            """,
        bad: """
            model Task {
                title: String
            }
            """,
        good: """
            model TodoItem {
                title: String
            }
            """
    ) { context in
        for type in context.api.types where type.parent == nil {
            if case .external = type.kind { continue }
            let name = type.symbol.name
            guard let module = ReservedNames.moduleOfEverydayType(name) else { continue }
            context.report("'\(name)' hides \(module)'s '\(name)' in the whole module", at: type.symbol.location)
        }
    }
}
