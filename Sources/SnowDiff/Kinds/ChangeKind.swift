/// A kind of change, with its text and an example that tests run.
package struct ChangeKind: Sendable {
    /// Users' scripts match it, so it never changes.
    package let id: String
    /// One sentence.
    package let summary: String
    /// When it breaks the wire and when the source, as one paragraph of Markdown.
    package let details: String
    /// Two versions of a whole spec, between which the diff finds this change.
    package let old: String
    package let new: String

    /// In the order of the reference page.
    package static let all: [ChangeKind] = [
        .serviceAdded, .serviceRemoved, .endpointAdded, .endpointRemoved, .typeAdded, .typeRemoved, .fieldAdded,
        .fieldRemoved, .parameterAdded, .parameterRemoved, .caseAdded, .caseRemoved, .renamed, .reordered,
        .deprecated, .mockRemoved, .typeChanged, .madeOptional, .madeRequired, .defaultAdded, .defaultRemoved,
        .defaultChanged, .constantChanged, .opennessChanged, .identityChanged, .keyChanged, .encodingChanged,
        .routeChanged, .urlChanged, .headerChanged, .authChanged, .pagingChanged, .settingChanged,
    ]
}
