import SnowSemantics

/// Paging that a document only implies. A wrong guess loses data, so each rule needs the request and the reply to agree,
/// or a name that can mean nothing else.
extension PageFinder {
    func planFromShape() -> Plan? {
        guard [.get, .post, .query].contains(endpoint.method), var plan = itemsPlan() else { return nil }
        // What stands beside a nested list counts as much as what stands at the top.
        let owners = plan[.items]?.path.dropLast().map { PageSlot(path: [$0]).word } ?? []
        let outputs = PageSlot.fields(of: body) { Self.containers.contains($0) || owners.contains($0) }
        let inputs = inputs
        if declaresNextLink(beside: inputs) { return plan }

        plan[.more] = outputs.only { $0.type.scalar == .bool && Self.moreWords.contains($0.word) }
        // The next URL of a POST may want the body again, or may not.
        if endpoint.method == .get, let url = nextURL(among: outputs) { return plan.merging([.url: url]) { $1 } }
        guard let step = cursor(inputs, outputs, plan) ?? lastItem(inputs, plan) ?? counter(inputs, outputs, plan)
        else {
            return nil
        }
        return plan.merging(step) { $1 }
    }

    private static let moreWords: Set<String> = [
        "hasmore", "hasnext", "hasnextpage", "hasmorepages", "more", "moreresults", "istruncated",
    ]

    // MARK: Items

    /// `nil` unless the reply is a list, or is there to hold one.
    func itemsPlan() -> Plan? {
        if case .array = body.plain { return [:] }
        let top = PageSlot.fields(of: body)
        // A thing with an identity has lists as its properties, and `next` may well be the next thing.
        guard !top.contains(where: { ["id", "uuid", "sha"].contains($0.word) }) else { return nil }
        func lists(among slots: [PageSlot]) -> [PageSlot] {
            slots.filter { $0.isList && !Self.sideLists.contains($0.word) }
        }
        var candidates = lists(among: top)
        if candidates.isEmpty {
            let owners = top.filter { !Self.containers.contains($0.word) || ["page", "cursor"].contains($0.word) }
            candidates = owners.flatMap { owner in
                let fields = PageSlot.fields(of: owner.type, after: owner.path)
                return fields.contains { $0.word == "id" } ? [] : lists(among: fields)
            }
        }
        // `messages` is the list in a chat, and a side note in an envelope that has another.
        if candidates.count > 1 {
            candidates.removeAll { $0.word == "messages" && $0.path.count == 1 && top.contains { $0.word == "errors" } }
        }
        let items = candidates.only { _ in true } ?? candidates.only { Self.listWords.contains($0.word) }
        return items.map { [.items: $0] }
    }

    private static let sideLists: Set<String> = [
        "errors", "warnings", "links", "included", "schemas", "sort", "facets", "unreachable",
    ]
    private static let listWords: Set<String> = ["items", "data", "results", "value", "values", "records", "content"]

    // MARK: Links

    private func declaresNextLink(beside inputs: [PageSlot]) -> Bool {
        let replies = endpoint.origin.members("responses").filter { $0.key.hasPrefix("2") }
        let headers = replies.compactMap { try? importer.document.end(of: $0) }.flatMap { $0.members("headers") }
        guard endpoint.method == .get, let link = headers.first(where: { $0.key.lowercased() == "link" }) else {
            return false
        }
        let text = ((try? importer.document.end(of: link)) ?? link).value.text().lowercased()
        // The header also announces documentation and successors.
        return text.split { !$0.isLetter }.contains { $0 == "next" || $0.hasPrefix("pag") }
            || inputs.contains { Self.cursorWords.union(Self.pageWords).union(Self.offsetWords).contains($0.word) }
    }

    private func nextURL(among outputs: [PageSlot]) -> PageSlot? {
        let candidates = outputs.filter { $0.isText && isNextURL($0, among: outputs) }
        // Beside a whole URL there may be the same as a path, which could start at the base URL or at the host.
        return candidates.only { _ in true } ?? candidates.only { $0.type.scalar == .url || $0.word.hasSuffix("url") }
    }

    private func isNextURL(_ slot: PageSlot, among outputs: [PageSlot]) -> Bool {
        if Self.isNamedLikeNextURL(slot) { return true }
        guard slot.word == "next" || slot.word == "nextpage" else { return false }
        let siblings = Set(outputs.filter { $0.ownerWord == slot.ownerWord }.map(\.word))
        let isDjangos =
            siblings.isSuperset(of: ["previous", "results"]) && slot.prose.isDisjoint(with: ["cursor", "token"])
        return slot.type.scalar == .url || slot.ownerWord == "links" || isDjangos
            || ["uri", "url", "uri-reference"].contains(slot.keyword("format"))
            || slot.keyword("example")?.hasPrefix("http") == true || !slot.prose.isDisjoint(with: ["url", "uri"])
    }

    static func isNamedLikeNextURL(_ slot: PageSlot) -> Bool {
        let (starts, ends) = (["next", "nextpage", "odatanext"], ["url", "uri", "link", "href"])
        return starts.contains { start in
            ends.contains { slot.word == start + $0 || (slot.word == $0 && slot.ownerWord == start) }
        }
    }

    // MARK: Cursors

    private static let cursorWords: Set<String> = [
        "cursor", "after", "aftercursor", "startcursor", "pagecursor", "nextcursor", "pageafter", "pagetoken",
        "nexttoken", "nextpagetoken", "paginationtoken", "continuationtoken", "marker",
    ]
    private static let nextCursorWords: Set<String> = [
        "nextcursor", "endcursor", "aftercursor", "nextpagecursor", "nexttoken", "nextpagetoken",
    ]
    private static let afterIDWords: Set<String> = ["startingafter", "afterid", "startafter"]

    private func cursor(_ inputs: [PageSlot], _ outputs: [PageSlot], _ plan: Plan) -> Plan? {
        let hasMore = plan[.more] != nil
        // From the surest to the least sure.
        let rules: [(_ sent: PageSlot, _ given: PageSlot) -> Bool] = [
            { sent, given in
                let isPosition = Self.cursorWords.union(Self.pageWords).union(Self.offsetWords).contains(sent.word)
                let isNext =
                    given.word == "next" + sent.word
                    || (given.word == sent.word && ["next", "nextpage"].contains(given.ownerWord))
                return isNext && (isPosition || sent.word.hasSuffix("token") || sent.word.hasSuffix("key"))
            },
            { sent, given in Self.nextCursorWords.contains(given.word) && Self.cursorWords.contains(sent.word) },
            { sent, given in
                let isCursor =
                    ["cursor", "cursors"].contains(given.ownerWord)
                    || !given.prose.isDisjoint(with: ["cursor", "token"])
                return given.word == "next" && isCursor && Self.cursorWords.contains(sent.word)
            },
            { sent, given in
                hasMore && given.word == "lastid" && (sent.word == "after" || Self.afterIDWords.contains(sent.word))
            },
            // Under the parameter's own name, a reply may also repeat what it was sent.
            { sent, given in
                let leadsOn =
                    hasMore || !given.prose.isDisjoint(with: ["next", "subsequent"]) || sent.word.hasPrefix("continu")
                let repeats = !given.prose.isDisjoint(with: ["current", "echo", "echoed", "echoes"])
                return given.word == sent.word && leadsOn && !repeats
                    && (Self.cursorWords.contains(sent.word) || sent.word == "continue")
            },
        ]
        for rule in rules {
            let pairs = inputs.flatMap { sent in outputs.filter { rule(sent, $0) }.map { (sent: sent, given: $0) } }
                .filter { $0.given.type.scalar != nil }
            guard !pairs.isEmpty else { continue }
            guard pairs.count == 1, pairs[0].given.suits(pairs[0].sent) else { return nil }
            return [.cursor: pairs[0].sent, .next: pairs[0].given]
        }
        return nil
    }

    /// Without `has_more`, `after` is as often a filter on a list in another order.
    private func lastItem(_ inputs: [PageSlot], _ plan: Plan) -> Plan? {
        let sent = inputs.only {
            Self.afterIDWords.contains($0.word) || ($0.word == "after" && $0.prose.contains("id"))
        }
        guard plan[.more] != nil, let sent, let id = PageSlot.at(["id"], in: item(of: plan)), id.suits(sent) else {
            return nil
        }
        return [.cursor: sent, .last: id]
    }

    // MARK: Counting

    static let pageWords: Set<String> = ["page", "pagenumber", "pagenum", "pageno", "pageindex"]
    static let offsetWords: Set<String> = ["offset", "skip", "pageoffset", "startat"]
    private static let sizeWords: Set<String> = [
        "limit", "pagelimit", "top", "take", "size", "pagesize", "perpage", "count", "maxresults",
    ]
    private static let pageCountWords: Set<String> = ["totalpages", "pagecount", "numpages", "lastpage", "pages"]
    /// Not `count`, which is as often that of one page.
    private static let totalWords: Set<String> = [
        "total", "totalcount", "totalitems", "totalresults", "totalelements", "totalrecords",
    ]

    /// Without a stated end, a server may answer a page past the last with the last again.
    private func counter(_ inputs: [PageSlot], _ outputs: [PageSlot], _ plan: Plan) -> Plan? {
        let page = inputs.only { $0.isInteger && Self.pageWords.contains($0.word) }
        let offset = inputs.only { $0.isInteger && Self.offsetWords.contains($0.word) }
        var step: Plan = [:]
        if let page, offset == nil, page.member.value.map(["0", "1"].contains) ?? (page.keyword("minimum") == "1") {
            step[.page] = page
            step[.totalPages] = outputs.only { $0.isInteger && Self.pageCountWords.contains($0.word) }
        } else if let offset, page == nil, offset.member.value ?? offset.keyword("minimum") ?? "0" == "0",
            !offset.prose.contains("pages"), inputs.contains(where: { Self.sizeWords.contains($0.word) })
        {
            step[.offset] = offset
            step[.total] = outputs.only { $0.isInteger && Self.totalWords.contains($0.word) }
        }
        return step.count == 2 || (step.count == 1 && plan[.more] != nil) ? step : nil
    }
}
