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

    /// Each place by its names on the wire, so that a rename in the spec alone is no change.
    package func onWire(in endpoint: Endpoint) -> [Label: [String]] {
        var names = places.mapValues { place in
            let keys = place.fields.map(\.wireKey)
            switch place {
            case .field: return ["reply"] + keys
            case .header(let name): return ["header", name.lowercased()]
            case .parameter(let parameter, _):
                let position = endpoint.placeholders.firstIndex(of: parameter.symbol.name) ?? 0
                return [parameter.role.wireKey ?? "path \(position)"] + keys
            }
        }
        // Whether pages count from 0 or from 1 is the server's to say.
        if let page = places[.page] { names[.page]?.append(page.value?.defaultValue == .number("0") ? "0" : "1") }
        return names
    }
}

extension Paging.Place {
    /// The names of a parameter and of fields, as a spec writes them; empty for a header.
    package var names: [String] {
        if case .parameter(let parameter, _) = self { return [parameter.symbol.name] + fields.map(\.symbol.name) }
        return fields.map(\.symbol.name)
    }
}
