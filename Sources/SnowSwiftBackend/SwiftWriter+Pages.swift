import SnowSemantics
import SnowSyntax

extension SwiftWriter {
    /// `describeCall` goes into a closure, which the runtime runs for each page with that page's argument.
    func writePages(_ paging: Paging, of endpoint: Endpoint, describeCall: () -> Void) {
        let places = paging.places
        var arguments = [step(of: paging)]
        let items = places[.items]?.fields ?? []
        if !items.isEmpty { arguments.append("items: \(keys(items))") }
        if places[.more] != nil { arguments.append("more: \(spell(places[.more]))") }
        if let fields = paging.position?.fields, !fields.isEmpty { arguments.append("field: \(keys(fields))") }
        if endpoint.result.received?.coding.isLossy == true || items.contains(where: \.coding.isLossy) {
            arguments.append("isLossy: true")
        }
        let description = "SnowRuntime._Paging(\(arguments.joined(separator: ", ")))"

        var (start, head) = ("", "")
        if case .parameter(let parameter, _) = paging.position {
            let name = identifier(parameter.symbol.swiftName)
            (start, head) = (", from: \(name)", " \(name) in")
        }
        block("return try await self._client.pages(\(description)\(start))", opening: head) {
            describeCall()
            line("return _call")
        }
    }

    private func step(of paging: Paging) -> String {
        let places = paging.places
        if places[.url] != nil { return ".url(\(spell(places[.url])))" }
        if places[.next] != nil { return ".cursor(next: \(spell(places[.next])))" }
        if let last = places[.last] {
            return ".last(\(keys(last.fields)), format: \(last.value?.type.swiftFormat ?? ".standard"))"
        }
        if places[.offset] != nil { return ".offset(total: \(spell(places[.total])))" }
        guard let page = places[.page] else { return ".link" }
        var first = "nil"
        if case .number(let text) = page.value?.defaultValue, Int(text) != nil { first = text }
        return ".page(first: \(first), totalPages: \(spell(places[.totalPages])))"
    }

    private func spell(_ place: Paging.Place?) -> String {
        if case .header(let name) = place { return ".header(\(StringLiteral.quoted(name)))" }
        return place.map { ".field(\(keys($0.fields)))" } ?? "nil"
    }

    private func keys(_ fields: [Field]) -> String { list(fields.map(\.wireKey)) }
}
