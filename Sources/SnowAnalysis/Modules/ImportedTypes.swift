import SnowSemantics
import SnowSyntax

extension API {
    /// The target's own types, and the imported ones that it needs. The rest of their modules is not its concern.
    package var typesInUse: [TypeDeclaration] {
        guard !modules.isEmpty else { return types }
        let uses: [TypeUse] =
            operations.flatMap { $0.requestTypes + $0.replyTypes } + services.flatMap { $0.settings.errors.map(\.type) }
        let own: [ValueType] = types.filter { $0.module == nil }.map { .declared($0.id, arguments: []) }
        let reached = types(reachableFrom: own + uses.map(\.written))
        return types.filter { reached.contains($0.id) }
    }
}

extension TypeDeclaration {
    /// `Issue.State`, whichever module it is in.
    package var nameInModule: String {
        module.map { String(decoding: qualifiedName.utf8.dropFirst($0.utf8.count + 1), as: UTF8.self) } ?? qualifiedName
    }
}

/// The directions in which the targets of a package send and receive the types that they import.
package struct ImporterUsage: Sendable {
    /// By the places of their names, which all importers of a module share.
    private(set) var sent: Set<Location> = []
    private(set) var received: Set<Location> = []

    package init(_ targets: [API]) {
        for api in targets where !api.modules.isEmpty {
            let usage = TypeUsage(api, operations: api.operations, access: .internal)
            for type in api.types where type.module != nil {
                if usage.sent.contains(type.id) { sent.insert(type.symbol.location) }
                if usage.received.contains(type.id) { received.insert(type.symbol.location) }
            }
        }
    }
}
