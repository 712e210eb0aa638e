import SnowAnalysis
import SnowSemantics
import SnowSyntax

extension Merge {
    /// A nested type cannot outlive the declaration around it, so what the document still has of it is added anew.
    func separateOrphans() {
        var doomed: Set<TypeID> = []
        for type in specs.api.types where type.module == nil {
            guard let origins = pairs.sources[type.id] else { continue }
            if type.parent.map(doomed.contains) == true { origins.forEach(pairs.separate) }
            let successors = origins.compactMap { pairs.successors[$0] }
            if successors.isEmpty {
                if !type.nested.isEmpty, isUntouched(type.id, from: origins[0]) { doomed.insert(type.id) }
            } else if origins.count == 1, document.api[successors[0]].form != base.api[origins[0]].form,
                isUntouched(type.id, from: origins[0], onlyInside: true),
                specs.item(type.id).family.dropFirst().compactMap(specs.typeID).allSatisfy({ inner in
                    pairs.sources[inner].map { isUntouched(inner, from: $0[0]) } == true
                })
            {
                reshaped.insert(type.id)
                doomed.insert(type.id)
            }
        }
    }

    func mergeTypes() {
        for type in base.api.types {
            guard let successor = pairs.successors[type.id] else { continue }
            for match in pairs.specTypes[type.id] ?? [] { merge(type.id, successor, into: match) }
        }
    }

    private func merge(_ before: TypeID, _ after: TypeID, into match: ValueType) {
        guard let id = match.id else { return }
        let items = Triple(base: base.item(before), document: document.item(after), specs: specs.item(id))
        let forms = Triple(base: base.api[before], document: document.api[after], specs: specs.api[id]).map(\.form)
        let item = items.specs
        visit(item)
        keepName(of: item, base: items.base, document: items.document)
        wish(mergeDocumentation(items), about: "documentation", of: item)
        var head = Proposal(subject: item, summary: "changes '\(item.path)'", origin: items.document)
        let attributeEdits = mergeAttributes(items)
        let isGenericForm =
            !match.children.isEmpty && forms.base == forms.document && specs.api[id].model != nil
            && base.api[before].model != nil

        if reshaped.contains(id), let attributeEdits {
            return wish(reshape(item, as: after, edits: attributeEdits), about: "head", of: item)
        }
        guard forms.base == forms.document && forms.specs == forms.base || isGenericForm else {
            if forms.verdict != .keep || forms.base == forms.document && hasChanged(before, to: after) {
                let summary = forms.base == forms.document ? head.summary : "makes '\(item.path)' \(forms.document)"
                let reason = forms.specs == forms.base ? "you have edited it" : "here it is \(forms.specs)"
                conflict(summary, but: reason, at: item, origin: items.document)
            }
            return
        }
        guard let attributeEdits else {
            return conflict(head.summary, but: "you have changed the same attribute", at: item, origin: items.document)
        }
        head.edits = attributeEdits
        switch specs.api[id].kind {
        case .alias:
            return wish(
                mergeTarget(of: Triple(base: before, document: after, specs: id), head), about: "head", of: item)
        case .model: mergeFields(Triple(base: before, document: after, specs: id), plan(for: after, against: match))
        case .union:
            let rawTypes = items.map { item in item.type?.word?.text == RawType.integer.rawValue }
            if rawTypes.verdict == .follow {
                head.edits += item.setting(type: rawTypes.document ? RawType.integer.rawValue : nil)
            }
            let plan = plan(for: after, against: match)
            mergeMembers(
                plan, of: item, rewritten: items.document.preamble[.tag] == nil ? displaced(in: plan, of: item) : [])
        case .enumeration, .external: mergeMembers(plan(for: after, against: match), of: item)
        }
        wish(head, about: "head", of: item)
    }

    /// Whether the document has changed the members of a type whose members the specs do not show.
    private func hasChanged(_ before: TypeID, to after: TypeID) -> Bool {
        func outline(_ id: TypeID, in side: Side) -> Set<[String?]> {
            let target = side.aliasTarget(of: id.type).map { [[pairs.signature($0.resolved, in: side)]] } ?? []
            let members: [[String?]] = side.members(of: id.type).map { member in
                [member.key, member.type.map { pairs.signature($0.resolved, in: side) }]
            }
            return Set(members + target)
        }
        return outline(before, in: base) != outline(after, in: document)
    }

    private func reshape(_ item: SyntaxItem, as id: TypeID, edits: [SpecEdit]) -> Proposal {
        let writer = Writer(self, in: item.parent ?? item)
        let (keys, text) = writer.body(of: id, in: scopes.scope(of: id))
        let indented = text.split(separator: "\n", omittingEmptySubsequences: false).enumerated()
            .map { $0 == 0 || $1.isEmpty ? String($1) : item.indentation + $1 }.joined(separator: "\n")
        return Proposal(
            subject: item, summary: "makes '\(item.path)' \(document.api[id].form)", origin: document.item(id),
            edits: edits + item.setting(attribute: item.preamble[.keys], to: keys)
                + item.replacing(Span(item.head, item.span.end), with: indented), needs: writer.needs)
    }

    private func mergeTarget(of ids: Triple<TypeID>, _ head: Proposal) -> Proposal? {
        let targets = Triple(
            base: base.aliasTarget(of: ids.base.type), document: document.aliasTarget(of: ids.document.type),
            specs: specs.aliasTarget(of: ids.specs.type))
        let (item, shown) = (head.subject, describe(targets))
        let summary = "changes '\(item.path)' to \(shown.document)"
        switch mergeType(targets) {
        case .keep: return head
        case .conflict:
            conflict(
                summary, but: "you have changed it from \(shown.base) to \(shown.specs)", at: item, origin: head.origin)
            return nil
        case .follow(let core):
            let writer = Writer(self, in: item.parent ?? item)
            let edits = item.setting(type: targets.document.map { writer.spelling(of: $0.written, around: core) })
            return Proposal(
                subject: item, summary: summary, origin: head.origin, edits: head.edits + edits, needs: writer.needs)
        }
    }

    /// The first variant that decodes wins, so those that the document has moved must move too.
    private func displaced(in plan: MemberPlan, of union: SyntaxItem) -> Set<SyntaxItem> {
        let kept = plan.rows.compactMap { row in
            row.document.flatMap { _ in row.base.flatMap { before in row.specs.map { (base: before, specs: $0) } } }
        }
        let inBaseOrder = kept.sorted { $0.base.item.index < $1.base.item.index }.map(\.specs.item.index)
        guard inBaseOrder == inBaseOrder.sorted() else { return [] }
        var (moved, last): ([(base: Member, specs: Member)], Int) = ([], -1)
        for row in kept {
            if row.specs.item.index < last { moved.append(row) } else { last = row.specs.item.index }
        }
        guard moved.allSatisfy({ isUntouched($0.specs, from: $0.base, apartFromName: true) }) else {
            conflict(
                "reorders the variants of '\(union.path)'", but: "you have edited one that moves", at: union,
                origin: nil)
            return []
        }
        return Set(moved.map(\.specs.item))
    }

    /// Adds the new schemas that no endpoint leads to, as an import would, unless the user has cleared those away.
    func addUnusedTypes() {
        func unused(in side: Side) -> [TypeID] {
            let usage = TypeUsage(side.api, operations: side.operations, access: .internal)
            return side.api.types.filter { $0.parent == nil }.map(\.id).filter {
                !usage.sent.contains($0) && !usage.received.contains($0)
            }
        }
        let fresh = unused(in: document).filter { pairs.predecessors[$0] == nil && pairs.counterpart(of: $0) == nil }
        guard !fresh.isEmpty, case let former = unused(in: base),
            2 * former.count(where: { pairs.specTypes[$0] == nil }) <= former.count
        else { return }
        // Those that would bring back a type that the user has deleted.
        var users: [TypeID: [TypeID]] = [:]
        for type in document.api.types where pairs.counterpart(of: type.id) == nil {
            let used = type.uses.flatMap(\.type.written.declaredTypes) + type.nested + (type.model?.spreads ?? [])
            for id in used { users[id, default: []].append(type.id) }
        }
        var (unwanted, pending): (Set<TypeID>, [TypeID]) = (
            [], pairs.predecessors.keys.filter { pairs.counterpart(of: $0) == nil }
        )
        while let id = pending.popLast() {
            if unwanted.insert(id).inserted { pending += users[id] ?? [] }
        }
        for id in fresh where !unwanted.contains(id) {
            let origin = document.item(id)
            let file = files.file(like: origin.root, orElse: nil)
            propose(
                Proposal(
                    subject: file, summary: "adds the type '\(origin.path)'", origin: origin,
                    needs: Needs(additions: [(.type(id), file)])))
        }
    }
}
