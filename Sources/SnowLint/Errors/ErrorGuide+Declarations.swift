// The errors in text, declarations, attributes and values.
extension ErrorGuide {
    static let unreadableFile = ErrorGuide(
        summary: "A spec or a `snow.json` cannot be read.",
        details: """
            The message gives the cause, such as a missing permission. An editor shows this error at the start of \
            the file. A command stops with the same message instead.
            """)

    static let invalidEncoding = ErrorGuide(
        summary: "A file is not text in an encoding that Snow reads.",
        details: """
            Specs are UTF-8, with or without a byte-order mark, or UTF-16 with one. Save the file as UTF-8.
            """)

    static let limitExceeded = ErrorGuide(
        summary: "A spec is past one of the limits on size or nesting.",
        details: """
            The limits are far above real use, and keep a damaged or hostile file from exhausting time or memory. \
            The message names the one that was passed.
            """,
        bad: "model Post { a: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[Int]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]] }",
        good: "model Post { a: [[Int]] }")

    static let syntax = ErrorGuide(
        summary: "The text does not follow the grammar.",
        details: """
            The message says what was expected. Reading goes on at the next member, so one run shows every such \
            mistake.
            """,
        bad: "model Post { title String }",
        good: "model Post { title: String }")

    static let wrongSpelling = ErrorGuide(
        summary: "Something is written as Swift, OpenAPI or Snowdrop would write it.",
        details: "The meaning is clear, so `snow lint --fix` can usually rewrite it.",
        bad: """
            service Blog {
                GET /posts/{id}
                func post(id: Int) async throws -> String
            }
            """,
        good: """
            service Blog {
                GET /posts/<id>
                func post(id: Int) -> String
            }
            """)

    static let invalidLiteral = ErrorGuide(
        summary: "A string or number is malformed.",
        details: "Literals are Swift's, without interpolation.",
        bad: "model Post { views: Int = 12ab }",
        good: "model Post { views: Int = 12 }")

    static let invalidPath = ErrorGuide(
        summary: "A route's path cannot be sent as it is written.",
        details: """
            A path starts with `/`, holds no `#`, no stray `%` and no `.` or `..` segment, and has no placeholder in \
            its fixed query. The scheme and host go in `@url`.
            """,
        bad: """
            service Blog {
                GET /posts#top
                func posts() -> [String]
            }
            """,
        good: """
            service Blog {
                GET /posts
                func posts() -> [String]
            }
            """)

    static let duplicateName = ErrorGuide(
        summary: "Two things in one scope have one name.",
        details: "All the files of a target share one namespace, and functions cannot be overloaded.",
        bad: "model Post { title: String, title: Int }",
        good: "model Post { title: String, views: Int }")

    static let duplicateKey = ErrorGuide(
        summary: "Two things have one name or value on the wire.",
        details: "Keys are compared after `@keys` is applied, and header names without regard to case.",
        bad: """
            @keys(snake_case)
            model Post { userId: Int, userID: Int }
            """,
        good: """
            @keys(snake_case)
            model Post { userID: Int }
            """)

    static let reservedName = ErrorGuide(
        summary: "A name collides with one that generated code needs.",
        details: "Choose another. `@key` or a parameter's wire name keeps the spelling on the wire.",
        bad: """
            service Blog {
                POST /logout
                func signOut()
            }
            """,
        good: """
            service Blog {
                POST /logout
                func logOut()
            }
            """)

    static let unknownType = ErrorGuide(
        summary: "A type is neither built in nor declared.",
        details: """
            Check its spelling, and that its file is among the paths of this run. A type of another target needs \
            an `import` in this file. Declare a type that is written in Swift with `extern`.
            """,
        bad: "model Post { title: Strng }",
        good: "model Post { title: String }")

    static let ambiguousType = ErrorGuide(
        summary: "Two imported modules have a type of one name.",
        details: "Write the module before it, as in `Models.Status`. A type of the target itself wins over both.")

    static let invalidImport = ErrorGuide(
        summary: "A module cannot be imported.",
        details: """
            It must be a target with specs of its own that this one depends on, its `access` must reach this target, \
            and it must have no errors. The command line looks for it beside the target, or where `modules` in \
            `snow.json` says. A type that is written in Swift is declared with `extern` instead.
            """,
        bad: "import Money\n\nmodel Order { total: Cents }",
        good: "extern Cents\n\nmodel Order { total: Cents }")

    static let invalidType = ErrorGuide(
        summary: "A type cannot be formed, or cannot stand in this place.",
        details: """
            A dictionary has `String` keys, an optional is not optional twice, and types such as `Upload`, `Patch` \
            and `Response` each have their own place.
            """,
        bad: "model Post { names: [Int: String] }",
        good: "model Post { names: [String: String] }")

    static let cycle = ErrorGuide(
        summary: "A declaration needs itself.",
        details: """
            Models may be recursive, but some step must be optional or a collection, or no value could end. Aliases \
            and spreads cannot be recursive.
            """,
        bad: "model Post { parent: Post }",
        good: "model Post { parent: Post? }")

    static let invalidDeclaration = ErrorGuide(
        summary: "A declaration lacks something that its kind requires.",
        details: "For example, a constant needs a value, and so does each case of an `Int` enum.",
        bad: "enum Level: Int { low, high = 2 }",
        good: "enum Level: Int { low = 1, high = 2 }")

    static let unknownAttribute = ErrorGuide(
        summary: "No attribute has this name.",
        details: "The message suggests the nearest one.",
        bad: #"model Post { @kye("name") title: String }"#,
        good: #"model Post { @key("name") title: String }"#)

    static let misplacedAttribute = ErrorGuide(
        summary: "An attribute has no meaning where it stands.",
        details: "The message says where it belongs, or what it needs.",
        bad: "model Post { @format(seconds) at: Int }",
        good: "model Post { @format(seconds) at: Date }")

    static let duplicateAttribute = ErrorGuide(
        summary: "An attribute that can stand only once is repeated.",
        details: "Keep the one that is meant.",
        bad: #"model Post { @key("a") @key("b") title: String }"#,
        good: #"model Post { @key("a") title: String }"#)

    static let invalidArgument = ErrorGuide(
        summary: "An attribute has the wrong arguments.",
        details: "The message shows the forms that it takes.",
        bad: """
            @keys(camel_case)
            model Post { title: String }
            """,
        good: """
            @keys(snake_case)
            model Post { title: String }
            """)

    static let typeMismatch = ErrorGuide(
        summary: "A value does not have the declared type.",
        details: """
            Every default is checked, in a path, a parameter or a field. An integer suits a floating-point type or \
            `Decimal`, and nothing else converts.
            """,
        bad: """
            service Blog {
                GET /posts/<id="abc">
                func post(id: Int) -> String
            }
            """,
        good: """
            service Blog {
                GET /posts/<id=3>
                func post(id: Int) -> String
            }
            """)

    static let outOfRange = ErrorGuide(
        summary: "A number is outside the range of its type or attribute.",
        details: "The message gives the range.",
        bad: "model Post { views: Int32 = 3000000000 }",
        good: "model Post { views: Int64 = 3000000000 }")

    static let malformedValue = ErrorGuide(
        summary: "A string is not a valid `UUID`, `URL`, `Date` or `Day`.",
        details: "The message gives the expected form.",
        bad: #"model Post { day: Day = "2023-02-30" }"#,
        good: #"model Post { day: Day = "2023-02-28" }"#)

    static let unknownCase = ErrorGuide(
        summary: "A default names a case that its enum does not have.",
        details: "Write the case's name in the spec, not its value on the wire.",
        bad: """
            enum Status { draft, live }
            model Post { status: Status = .drafft }
            """,
        good: """
            enum Status { draft, live }
            model Post { status: Status = .draft }
            """)

    static let invalidConfiguration = ErrorGuide(
        summary: "`snow.json`, or the file of accepted breaks, has a mistake.",
        details: """
            `snow.json` holds an object with the optional keys `access`, `mocks`, `imports`, `modules` and `lint`. \
            Under `lint`, each key is a rule's id, and each value is `error`, `warning` or `off`. The file of \
            `snow diff --accepted` holds a `version` and the array `accepted`, as `--accept` writes them.
            """)
}
