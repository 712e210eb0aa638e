// What was added, removed or renamed.
extension ChangeKind {
    static let serviceAdded = ChangeKind(
        id: "service-added",
        summary: "A service is new.",
        details: "Safe.",
        old: "model Post { title: String }",
        new: """
            model Post { title: String }
            service Blog {}
            """)

    static let serviceRemoved = ChangeKind(
        id: "service-removed",
        summary: "A service is gone.",
        details: """
            Source-breaking. Each of its routes that no other service took over is reported as `endpoint-removed`.
            """,
        old: """
            model Post { title: String }
            service Blog {}
            """,
        new: "model Post { title: String }")

    static let endpointAdded = ChangeKind(
        id: "endpoint-added",
        summary: "An endpoint is new.",
        details: """
            Safe for callers. A type of your own that conforms to the service's protocol needs the new function.
            """,
        old: "service Blog {}",
        new: """
            service Blog {
                GET /posts
                func posts() -> [String]
            }
            """)

    static let endpointRemoved = ChangeKind(
        id: "endpoint-removed",
        summary: "An endpoint is gone.",
        details: "Source-breaking, and wire-breaking unless another endpoint serves its route.",
        old: """
            service Blog {
                GET /posts
                func posts() -> [String]
            }
            """,
        new: "service Blog {}")

    static let typeAdded = ChangeKind(
        id: "type-added",
        summary: "A type is new.",
        details: "Safe.",
        old: "model Post { title: String }",
        new: """
            model Post { title: String }
            enum Status { draft, live }
            """)

    static let typeRemoved = ChangeKind(
        id: "type-removed",
        summary: "A type is gone.",
        details: "Source-breaking. To rename a type safely, keep the old name as an `alias`.",
        old: """
            model Post { title: String }
            enum Status { draft, live }
            """,
        new: "model Post { title: String }")

    static let fieldAdded = ChangeKind(
        id: "field-added",
        summary: "A model has a new field.",
        details: """
            Safe if it is optional or has a default. A required field is source-breaking, since the initializer needs \
            it (mocks and previews make reply models too), and wire-breaking in a request, as is a new constant.
            """,
        old: "model Post { title: String }",
        new: "model Post { title: String, views: Int }")

    static let fieldRemoved = ChangeKind(
        id: "field-removed",
        summary: "A field is gone.",
        details: """
            Source-breaking. Wire-breaking in a request, whose value would be ignored, and in a reply if old apps \
            require it.
            """,
        old: "model Post { title: String, views: Int }",
        new: "model Post { title: String }")

    static let parameterAdded = ChangeKind(
        id: "parameter-added",
        summary: "An endpoint has a new parameter.",
        details: """
            Safe if it is optional or has a default, unless it takes the argument of a later parameter with the same \
            label. Otherwise wire-breaking and source-breaking.
            """,
        old: """
            service Blog {
                GET /posts
                func posts() -> [String]
            }
            """,
        new: """
            service Blog {
                GET /posts
                func posts(@query page: Int) -> [String]
            }
            """)

    static let parameterRemoved = ChangeKind(
        id: "parameter-removed",
        summary: "A parameter is gone.",
        details: "Source-breaking, and wire-breaking since what old apps send would be ignored.",
        old: """
            service Blog {
                GET /posts
                func posts(@query page: Int) -> [String]
            }
            """,
        new: """
            service Blog {
                GET /posts
                func posts() -> [String]
            }
            """)

    static let caseAdded = ChangeKind(
        id: "case-added",
        summary: "An enum has a new case, or a union a new variant.",
        details: """
            Safe in a type that is only sent. In a reply it is source-breaking, since a `switch` without `default` is \
            no longer exhaustive, and wire-breaking if the type was `@closed` or an untagged union.
            """,
        old: "enum Status { draft, live }",
        new: "enum Status { draft, live, hidden }")

    static let caseRemoved = ChangeKind(
        id: "case-removed",
        summary: "A case or variant is gone.",
        details: "Source-breaking, and wire-breaking in a request.",
        old: "enum Status { draft, live }",
        new: "enum Status { draft }")

    static let renamed = ChangeKind(
        id: "renamed",
        summary: "A field, case, function or parameter has another Swift name, and the same place on the wire.",
        details: """
            Source-breaking. A parameter's inner name only matters to a mock, which records arguments under it.
            """,
        old: "model Post { title: String }",
        new: #"model Post { @key("title") heading: String }"#)

    static let reordered = ChangeKind(
        id: "reordered",
        summary: "Fields or parameters are in another order.",
        details: """
            Source-breaking, since Swift arguments keep their order. The order of declarations, endpoints and cases \
            is no change.
            """,
        old: "model Post { title: String, views: Int }",
        new: "model Post { views: Int, title: String }")

    static let deprecated = ChangeKind(
        id: "deprecated",
        summary: "Something is newly `@deprecated`.",
        details: "Safe: callers get a warning.",
        old: "model Post { title: String }",
        new: """
            @deprecated("Use Article.")
            model Post { title: String }
            """)

    static let mockRemoved = ChangeKind(
        id: "mock-removed",
        summary: "A service is no longer `@mockable`.",
        details: "Source-breaking for the tests and previews that use its mock.",
        old: """
            @mockable
            service Blog {}
            """,
        new: "service Blog {}")
}
