/// A valid spec that uses every production, as a seed for property tests.
let sampleSpec = #"""
    keys snake_case

    /// A published article.
    model Post {
        ...Summary
        @id number: Int
        const kind: String = "post"
        /// Its state.
        status: Status = .draft
        @key("created") @format(seconds) createdAt: Date?
        scores: [String: [Double]] = ["a": [1.5, -2], "a key that is long enough to wrap the line": [3, 4, 5], "c": []]
        text: String = """
            Two
              lines
            """
        state: Post.State
        enum State { open, closed }
    }
    model Summary { title: String, model: Int? }
    model Page<Item, Cursor> { items: [Item], next: Cursor?, extra: [String: JSON] = [:] }
    enum Status { draft, published = "live" }
    @closed enum Level: Int { low = 1, high = 2 }
    @tag("type") union Pet { cat: Summary, @key("canine", "hound") dog: Problem, none }
    union Amount { exact: Int, text: String }
    alias PostID = Int
    extern Money
    model Problem { message: String }

    /// Posts and their authors.
    @url("https://api.example.com/v1") @token("Blog", header: "X-Key")
    @error(400...499, Problem)
    service Blog {
        /// One post.
        GET /posts/<id=3>/v<major>.json?sort=new
        func getPost(_ id: PostID, major: Int, @query("by", style: comma) authors: [String]?) -> Page<Post, String>

        @auth @retry(3) @idempotent
        POST /files/<path...="a/b">
        func upload(
            path: String,
            /// The picture.
            @file("avatar") image: Upload, @field caption: String?, @header("X-Level") level: Level = .low
        )

        PUT <url>
        func put(url: URL, @body pet: Pet) -> Response<Amount>
    }
    """#
