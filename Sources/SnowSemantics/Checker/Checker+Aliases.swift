import SnowSyntax

extension Checker {
    /// Resolves each alias after those that it names, so that a long chain needs no recursion.
    func resolveAliases() {
        guard types.contains(where: { $0.syntax.kind == .alias }) else { return }
        var graph = Graph(count: types.count)
        for type in types where type.syntax.kind == .alias {
            file = type.file
            var pending = type.syntax.type.map { [$0] } ?? []
            while let syntax = pending.popLast() {
                switch syntax.kind {
                case .array(let inner), .optional(let inner): pending.append(inner)
                case .dictionary(let key, let value): pending += [key, value]
                case .missing: break
                case .named(let path, let arguments):
                    pending += arguments
                    guard case (.declared(let root), let index)? = lookUpStart(of: path, in: type.parent) else { break }
                    let named = path.dropFirst(index + 1).reduce(Optional(self[root])) { $0?.nested[$1.text] }
                    if let named, named.syntax.kind == .alias { graph.addEdge(from: type.id.index, to: named.id.index) }
                }
            }
        }
        let components = graph.components()
        for start in components.cycleStarts { reportCycle(ErrorMessage.aliasCycle, from: start, in: graph, components) }
        for index in components.order where types[index].syntax.kind == .alias {
            let type = types[index]
            file = type.file
            guard let syntax = type.syntax.type, let target = resolve(syntax, in: type),
                isWithinLimit(target.resolved, at: syntax.span)
            else { continue }
            // In Swift it has a second argument, which only `@pages` can tell.
            guard target.resolved != .transfer(.paged, arguments: target.resolved.children) else {
                report(.pagedAlias, at: syntax.span)
                continue
            }
            type.kind = .alias(applyingFormat(of: type.attributes, to: target))
        }
    }

    /// Aliases and spreads multiply a type's size, so they are the places that check it.
    func isWithinLimit(_ type: ValueType, at span: Span) -> Bool {
        var pending = [type]
        var size = 0
        while size <= Limits.typeSize, let next = pending.popLast() {
            size += 1
            pending += next.children
        }
        if size > Limits.typeSize { report(.typeTooLarge, at: span) }
        return size <= Limits.typeSize
    }
}
