import SnowSyntax

// `Paged` and `@pages`.
extension ErrorMessage {
    static func pagesNeedItems(_ type: String) -> Self {
        Self(.invalidPages, "'\(type)' is not an array, so '@pages(items: …)' must name the field that holds the items")
    }

    static func twoWaysToPage(_ first: Paging.Label, _ second: Paging.Label) -> Self {
        Self(.invalidPages, "'\(first.rawValue):' and '\(second.rawValue):' are two ways to the next page; keep one")
    }

    static func pageLabelNeeds(_ label: Paging.Label, _ partners: [Paging.Label]) -> Self {
        Self(.invalidPages, "'\(label.rawValue):' needs \(alternatives(partners.map { "'\($0.rawValue):'" }))")
    }

    static func noPageField(_ name: String, in type: String, isModel: Bool) -> Self {
        Self(.invalidPages, "'\(type)' \(isModel ? "" : "is not a model, so it ")has no field '\(name)'")
    }

    static func noPageParameter(_ name: String) -> Self {
        Self(.invalidPages, "this endpoint has no parameter '\(name)'")
    }

    static func pageType(_ label: Paging.Label, needs: String, not type: String) -> Self {
        Self(.invalidPages, "'\(label.rawValue):' needs \(needs), not '\(type)'")
    }

    static func cursorMismatch(_ source: String, _ given: String, _ cursor: String, _ taken: String) -> Self {
        Self(.invalidPages, "'\(source)' is '\(given)', but the cursor '\(cursor)' takes '\(taken)'")
    }

    static func unknownFirstPage(_ name: String) -> Self {
        Self(.invalidPages, "pages count from the value of '\(name)', so give it the default '= 0' or '= 1'")
    }

    static func unmakeablePageOwner(_ name: String, needs field: String) -> Self {
        Self(
            .invalidPages,
            "'\(name)' may be nil, and the next page cannot make one without its '\(field)'; remove its '?'")
    }

    static func constantPagePosition(_ name: String) -> Self {
        Self(.invalidPages, "'\(name)' is a constant, so it cannot change from page to page")
    }

    static let pagedAlias = Self(.invalidPages, "an alias cannot stand for 'Paged'; write it in each endpoint's result")
}
