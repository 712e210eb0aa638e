import Foundation

/// What the tests of `snow import` and `snow export` share.
package enum OpenAPISamples {
    /// The paths of public documents, which are not part of the project; `nil` unless the environment names a folder.
    package static func realDocuments() throws -> [String]? {
        guard let folder = ProcessInfo.processInfo.environment["SNOW_OPENAPI_DOCUMENTS"] else { return nil }
        let names = try FileManager.default.contentsOfDirectory(atPath: folder).filter {
            $0.hasSuffix(".json") || $0.hasSuffix(".yaml")
        }
        guard !names.isEmpty else {
            throw CocoaError(.fileNoSuchFile, userInfo: [NSFilePathErrorKey: folder + "/*.yaml"])
        }
        return names.sorted().map { URL(fileURLWithPath: "\(folder)/\($0)").path }
    }

    package static let python: String? = Project.tools.map { "\($0)/python/bin/python" }

    /// Why a test is skipped.
    package static let noDocuments = "SNOW_OPENAPI_DOCUMENTS does not name a folder of OpenAPI documents"
    package static let noPython = "needs the Python packages that Tests/run installs"

    /// A spec with all that OpenAPI can say, and all that it cannot.
    package static let everyConstruct = #"""
        keys snake_case

        /// A page.
        ///
        /// With "quotes".
        model Page<Item> { items: [Item], next: Page<Item>?, first: Item? }
        model Summary { title: String, @key("") blank: Int? }
        @deprecated("use Page")
        model Issue {
            ...Summary
            /// The number.
            @id number: Int
            const kind: String = "issue"
            const level: Level = .low
            const stamp: Day = "2020-02-11"
            const nothing: Int? = nil
            @deprecated state: State = .open
            states: [State?] = [.open, nil]
            userID: PostID?
            note: Patch<String>
            maybe: Maybe
            maybes: [Maybe]
            @format(seconds) seen: Date = "2020-02-11T09:30:00Z"
            @format(milliseconds) times: [Date]?
            limit: Int32? = 3
            price: Decimal = 3.133
            big: UInt64 = 18446744073709551615
            ratio: Float
            extra: JSON = ["a": [1, nil]]
            void: JSON = nil
            anything: [String: JSON?]
            pet: Pet = .none
            home: URL = "https://example.com"
            mail: URL = "mailto:a@example.com"
            uuid: UUID
            bytes: Data
            money: Money?
            pages: [String: Page<[Summary]>]
            Größe: Größe?
            enum State { open, closed = "CLOSED" }
            model Inner { state: State, alias Count = Int64, count: Count }
        }
        model Größe {}
        model Upload { name: String }
        enum Nothing {}
        @closed enum Level: Int {
            /// The least.
            low = 1
            high = -2
        }
        model Cat { const type: String = "cat" }
        @tag("type") union Pet { cat: Cat, @key("canine", "pup") dog: Summary, none }
        @closed @tag("t") union Channel: Int { @key(0, 2) guild: Guild, @key(1) direct, model Guild { id: Int } }
        union Amount { text: String, exact: Int, list: [Amount] }
        alias PostID = Int
        alias Maybe = String?
        alias Photo = Snow.Upload
        alias Feed = EventStream<Summary>
        extern Money

        /// The blog.
        @url("https://api.example.com/v1/") @token("Blog", scheme: "Token") @auth @header("X-Device", "1")
        @error(400...499, Summary) @error(Cat) @timeout(2.5) @retry(2) @mockable
        service Blog {
            /// One.
            ///
            /// More.
            @error(404, Upload) GET /posts/<id=3>
            func getPost(@query("a b") author: String?, _ id: Int, @query level: Level = .low) -> Issue
            @auth(optional) GET /posts/<slug>
            func getBySlug(with slug: String) -> Page<Issue>?
            @deprecated @auth(none) @empty(304, 410) DELETE /posts/<slug>
            func remove_post(slug: String, @header("X-Device") device: String?, @cookie("s") session: String)
            GET /v<major>.json/<path...="a/b">/<major>?sort=new&x&sort=%20
            func tree(major: Int, path: String) -> Response<String>
            GET /styles
            func styles(
                @query a: [Int], @query(style: comma) b: [Int] = [1], @query(style: space) c: [Int]?,
                @query(style: pipe) d: [Int]?, @query(style: brackets) e: [Int]?, @query(style: indexed) f: [Int]?,
                @query(style: deep) g: Summary?, @query h: Summary, @query @format(seconds) since: Date?
            ) -> Data?
            QUERY /search
            func search(body: Amount) -> [Channel]
            CONNECT /tunnel
            func tunnel()
            WS /chat
            func chat() -> Socket<Pet, String>
            WS /styles
            func live() -> Response<Socket<JSON, Data>>
            PUT <url>
            func put(url: URL, @body file: Photo)
            @idempotent @retry(5) @unwrap("issue") @url("https://api.example.com/v1/") POST /posts
            func add(@body(key: "issue") issue: Issue?) -> Issue
            @json PATCH /posts
            func edit(@field note: Patch<String>, @field("Big") bigTitle: String = "x") -> JSON
            @header("X-Device", "2") @redirects(none) POST /form
            func form(@field(style: brackets) tags: [String], @field(style: deep) more: Summary?) -> Response<Void>
            PUT /form
            func formModel(@body(form) summary: Summary) -> Download
            @multipart POST /parts
            func parts(@field summary: Summary) -> Feed
            @stream(until: "[DONE]") PUT /parts
            func files(@file("f", style: brackets) files: [Snow.Upload], @file raw: Data?, @field caption: String?)
                -> EventStream<ServerEvent<Summary>>
            @url("https://other.example.com") POST /raw
            func text(@body("text/csv") csv: String = "a,b") -> EventStream<Data>
            PUT /raw
            func bytes(body: Data)
            PATCH /raw
            func merge(@body("application/merge-patch+json") change: Summary) -> URL
        }

        @token(query: "key") @error(400...422, Summary) @redirects(none) @keys(kebab_case)
        service StaffService {
            @auth @error(410...432, Cat) @empty(404) GET /posts/<id>
            func getPost(id: UUID, @query pageSize: Int?) -> Summary?
        }

        service Empty {}
        """#
}
