// The errors in endpoints.
extension ErrorGuide {
    static let unboundPlaceholder = ErrorGuide(
        summary: "A placeholder names no parameter.",
        details: "A placeholder binds a parameter by its name, not by its label.",
        bad: """
            service Blog {
                GET /posts/<id>
                func post() -> String
            }
            """,
        good: """
            service Blog {
                GET /posts/<id>
                func post(id: Int) -> String
            }
            """)

    static let parameterRole = ErrorGuide(
        summary: "A parameter has no role, or more than one.",
        details: """
            Each parameter is named by a placeholder, or has one of `@query`, `@header`, `@cookie`, `@body`, \
            `@field` and `@file`.
            """,
        bad: """
            service Blog {
                GET /posts
                func posts(page: Int) -> [String]
            }
            """,
        good: """
            service Blog {
                GET /posts
                func posts(@query page: Int) -> [String]
            }
            """)

    static let invalidParameter = ErrorGuide(
        summary: "A parameter's type, default or style does not suit its role.",
        details: """
            For example, a path parameter is a single value that is never optional, and its default goes in its \
            placeholder.
            """,
        bad: """
            service Blog {
                GET /posts/<id>
                func post(id: Int?) -> String
            }
            """,
        good: """
            service Blog {
                GET /posts/<id=1>
                func post(id: Int) -> String
            }
            """)

    static let invalidBody = ErrorGuide(
        summary: "A request cannot have this body.",
        details: """
            A request has at most one body, made of one `@body` or of its `@field` and `@file` parameters. GET, \
            HEAD, TRACE and WS have none.
            """,
        bad: """
            service Blog {
                GET /search
                func search(body: String) -> [String]
            }
            """,
        good: """
            service Blog {
                POST /search
                func search(body: String) -> [String]
            }
            """)

    static let invalidResult = ErrorGuide(
        summary: "A result does not suit its method.",
        details: "A reply to HEAD has no body, and `Socket` and `WS` go together.",
        bad: """
            service Blog {
                HEAD /posts
                func check() -> [String]
            }
            """,
        good: """
            service Blog {
                HEAD /posts
                func check() -> Response<Void>
            }
            """)

    static let invalidPages = ErrorGuide(
        summary: "`@pages` does not say how to get from one page to the next.",
        details: """
            It takes one of `url:`, `cursor:`, `page:` and `offset:`, or none for the `Link` header. Each name is that \
            of a field or parameter in the spec, and a cursor has the type of the parameter that sends it back.
            """,
        bad: """
            model Posts { titles: [String], next: String? }

            service Blog {
                @pages(items: titles, cursor: after)
                GET /posts
                func posts(@query after: String?) -> Paged<Posts>
            }
            """,
        good: """
            model Posts { titles: [String], next: String? }

            service Blog {
                @pages(items: titles, cursor: after, next: next)
                GET /posts
                func posts(@query after: String?) -> Paged<Posts>
            }
            """)

    static let invalidHeader = ErrorGuide(
        summary: "A header's name or value is not valid in HTTP.",
        details: "A name has no spaces or separators, and a value has no line break.",
        bad: """
            service Blog {
                @header("X Client", "ios")
                GET /posts
                func posts() -> [String]
            }
            """,
        good: """
            service Blog {
                @header("X-Client", "ios")
                GET /posts
                func posts() -> [String]
            }
            """)

    static let invalidURL = ErrorGuide(
        summary: "`@url` is not an address that requests can go to.",
        details: "It needs a scheme (`https`, `http`, `wss` or `ws`) and a host.",
        bad: """
            service Blog {
                @url("example.com")
                GET /posts
                func posts() -> [String]
            }
            """,
        good: """
            service Blog {
                @url("https://example.com")
                GET /posts
                func posts() -> [String]
            }
            """)

    static let unsafeRetry = ErrorGuide(
        summary: "`@retry` could repeat a request that is not idempotent.",
        details: """
            The server may have acted on a POST or PATCH whose reply was lost. Add `@idempotent` if a repeat is \
            harmless.
            """,
        bad: """
            service Blog {
                @retry(3)
                POST /ping
                func ping()
            }
            """,
        good: """
            service Blog {
                @retry(3) @idempotent
                POST /ping
                func ping()
            }
            """)

    static let overlappingStatuses = ErrorGuide(
        summary: "Two `@error` ranges overlap, and neither is narrower.",
        details: "The narrowest range that holds a status chooses the model, so there must be only one.",
        bad: """
            service Blog {
                @error(400...404, JSON) @error(404...408, [String])
                GET /posts
                func posts() -> [String]
            }
            """,
        good: """
            service Blog {
                @error(400...404, JSON) @error(405...408, [String])
                GET /posts
                func posts() -> [String]
            }
            """)
}
