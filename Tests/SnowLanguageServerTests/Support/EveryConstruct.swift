/// A valid spec with each kind of name, in each place where it can reach the wire.
let everyConstruct = """
    /// A summary 😀.
    @keys(snake_case)
    model Summary { id: PostID, userID: Int, @key("t") title: String }
    model Post {
        ...Summary
        const kind: String = "post"
        @deprecated("gone") states: [State] = [.open]
        pet: Pet = .none
        price: Money?
        enum State { open, closed = "done" }
    }
    model Page<Item> { items: [Item], next: String? }
    enum Level: Int { low = 1, high = 2 }
    @tag("type") union Pet { cat: Summary, @key("canine") dog: Summary, none }
    @tag("type") union Channel: Int { @key(0, 2) guild: Summary }
    union Amount { exact: Int, text: String }
    alias PostID = Int
    extern Money

    /* Posts /* nested */ */
    @url("https://api.example.com/v1")
    @error(400...499, Summary)
    service Blog {
        /// One page.
        GET /posts/<state=.open>/<rest...>?sort=new
        func list(in state: Post.State, rest: String, @query pageSize: Int?, @query("q") text: String?) -> Page<Post>

        POST /posts
        func add(_ body: Post, @header("X-Key") key: String, @cookie("c") session: String?)

        POST /photos
        func upload(@file photo: Upload, @field(style: comma) tagNames: [String], @field level: Level = .low)

        PUT <url>
        func put(url: URL, @body amounts: [String: Amount]) -> Response<Channel>
    }
    """
