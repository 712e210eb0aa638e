import SnowSemantics

extension Paging {
    /// What `@pages` states, in the usual order.
    package var statedPlaces: [(label: Label, place: Place)] {
        Label.allCases.compactMap { label in places[label].map { (label, $0) } }
    }

    /// The headers of a reply that it reads.
    package var headerNames: [String] {
        let stated = statedPlaces.compactMap { if case .header(let name) = $0.place { name } else { nil } }
        return position == nil && places[.url] == nil ? ["Link"] + stated : stated
    }
}

extension Paging.Place {
    /// The names of a parameter and of fields, as a spec writes them; empty for a header.
    package var names: [String] {
        if case .parameter(let parameter, _) = self { return [parameter.symbol.name] + fields.map(\.symbol.name) }
        return fields.map(\.symbol.name)
    }
}
