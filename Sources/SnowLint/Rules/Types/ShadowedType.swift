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
            guard let module = swiftNames.contains(name) ? "Swift" : foundationNames.contains(name) ? "Foundation" : nil
            else { continue }
            context.report("'\(name)' hides \(module)'s '\(name)' in the whole module", at: type.symbol.location)
        }
    }
}

private let swiftNames: Set = [
    "Error", "Task", "Result", "Optional", "Array", "Dictionary", "Set", "String", "Character", "Bool", "Int", "Int32",
    "Int64", "UInt64", "Double", "Float", "Void", "Never", "Range", "Sequence", "Collection", "Codable", "Decodable",
    "Encodable", "Decoder", "Encoder", "Equatable", "Hashable", "Comparable", "Identifiable", "Sendable", "Actor",
    "MainActor", "Duration",
]

private let foundationNames: Set = [
    "Data", "Date", "URL", "UUID", "Decimal", "Bundle", "Calendar", "Locale", "TimeZone", "Timer", "URLRequest",
    "URLSession",
]
