import SnowJSON
import SnowLint
import SnowSyntax
import SnowTraffic
import SpecSupport
import TestSupport
import XCTest

final class InferTests: XCTestCase {
    /// Checks all that is promised of a result.
    private func inferred(_ text: String, host: String? = nil, line: UInt = #line) throws -> String {
        let file = try traffic(text)
        let spec =
            try file.isHAR
            ? InferredSpec(recordings: [file], host: host, name: nil, inOneFile: true)
            : InferredSpec(samples: [file], name: "Order")
        let result = spec.files.map(\.text).joined()
        let checked = check(result)
        XCTAssertEqual(checked.trees[0].formatted, result, line: line)
        XCTAssertEqual(Linter().diagnostics(in: checked).map(\.message), [], result, line: line)
        XCTAssertEqual(
            try Verified(result, text, type: file.isHAR ? nil : "Order").errors, [], "\(text)\n\(result)", line: line)
        XCTAssertFalse(result.contains("VALUE"), result, line: line)
        return result
    }

    func testSamplesAreMerged() throws {
        let samples = """
            {"id": "3fa85f64-5717-4562-b3fc-2c963f66afa6", "placed_at": "2020-02-11T09:30:00Z", "due": "2020-02-11", "link": "https://a.example/VALUE", \
            "total": 1, "billing": {"zip_code": "VALUE", "city": null}, "line_items": [], "stock": {"1041": 2, "1042": 0}, "code": 1, "later": null}
            {"id": "3fa85f64-5717-4562-b3fc-2c963f66afa7", "placed_at": "2020-02-11T09:30:00+01:00", "due": null, "link": "", "total": 1.5, \
            "billing": {"zip_code": "VALUE", "city": null}, "shipping": {"zip_code": "VALUE", "city": "VALUE"}, "line_items": [{"big": 9223372036854775808}], "code": "VALUE"}
            """
        XCTAssertEqual(
            try inferred(samples),
            """
            keys snake_case

            model Billing {
                zipCode: String
                city: String?
            }

            model LineItem {
                big: UInt64
            }

            model Order {
                id: UUID
                placedAt: Date
                due: Day?
                link: URL?
                total: Double
                billing: Billing
                lineItems: [LineItem]
                stock: [String: Int]?
                code: Code
                later: JSON?
                shipping: Billing?

                union Code {
                    int: Int
                    string: String
                }
            }

            """)
    }

    func testRecursionListsAndMapsByNames() throws {
        XCTAssertEqual(
            try inferred(#"[{"text": "VALUE", "replies": [{"text": "VALUE", "replies": []}]}]"#),
            """
            alias Order = [OrderItem]

            model OrderItem {
                text: String
                replies: [OrderItem]
            }

            """)
        let people = ["ann", "bob", "cy", "di", "ed", "flo", "gus", "hal"].map {
            #""\#($0)VALUE": {"age": 1, "city": "VALUE"}"#
        }
        XCTAssertEqual(
            try inferred(#"{"people": {\#(people.joined(separator: ","))}, "mails": {"a@VALUE.com": true}}"#),
            """
            model Order {
                people: [String: PeopleItem]
                mails: [String: Bool]
            }

            model PeopleItem {
                age: Int
                city: String
            }

            """)
    }

    func testCallsBecomeAService() throws {
        let token = ["Authorization": "Bearer VALUE"]
        let product = #"{"id": 7, "slug": "red-cup", "name": "VALUE"}"#
        let calls = har(
            entry("GET /", reply: "<html>", type: "text/html"), entry("GET https://stats.example.org/hit", reply: "{}"),
            entry(
                "POST /api/v1/login", reply: #"{"token": "VALUE"}"#, sent: "user=VALUE&password=VALUE",
                sentType: "application/x-www-form-urlencoded"),
            entry(
                "GET /api/v1/products?q=VALUE",
                reply:
                    #"{"count": 1, "next": "https://api.example.com/api/v1/products?page=2", "results": [\#(product)]}"#,
                headers: token),
            entry("GET /api/v1/products?page=2", reply: #"{"count": 1, "next": null, "results": []}"#),
            entry("GET /api/v1/products/7", reply: product, headers: token),
            entry("GET /api/v1/products/8", status: 404, reply: #"{"detail": "VALUE"}"#, headers: token),
            entry("POST /api/v1/products", status: 201, reply: product, sent: #"{"name": "VALUE"}"#, headers: token),
            entry(
                "DELETE /api/v1/shops/red-cup/photos/3fa85f64-5717-4562-b3fc-2c963f66afa6", status: 204, headers: token),
            entry("GET /api/v1/feed", reply: "data: {\"n\": 1}\n\ndata: [DONE]\n\n", type: "text/event-stream"))
        XCTAssertEqual(
            try inferred(calls),
            """
            @url("https://api.example.com/api/v1")
            @token("Example")
            service ExampleAPI {
                @stream(until: "[DONE]")
                GET /feed
                func getFeed() -> EventStream<FeedEvent>

                POST /login
                func postLogin(@field user: String, @secret @field password: String) -> Login

                @auth(optional)
                @pages(items: results, url: next)
                GET /products
                func listProducts(@query q: String?, @query page: Int?) -> Paged<ProductList>

                @auth
                POST /products
                func createProduct(body: CreateProductRequest) -> Product

                @auth
                @error(404, Problem)
                GET /products/<id>
                func getProduct(id: Int) -> Product

                @auth
                DELETE /shops/<shopId>/photos/<photoId>
                func deleteShopPhoto(shopId: String, photoId: UUID)
            }

            model CreateProductRequest {
                name: String
            }

            model FeedEvent {
                n: Int
            }

            model Login {
                token: String
            }

            model Problem {
                detail: String
            }

            model Product {
                id: Int
                slug: String
                name: String
            }

            model ProductList {
                count: Int
                next: URL?
                results: [Product]
            }

            """)
        XCTAssert(try inferred(calls, host: "stats.example.org").contains("GET /hit"))
        assertFailure("it has calls to api.example.com, stats.example.org") { try inferred(calls, host: "other") }
    }

    func testAListEndsAlsoIfItsLastPageWasNotRecorded() throws {
        let link = #"{"next": "https://api.example.com/a?page=2", "results": [{"id": 1}]}"#
        XCTAssert(try inferred(har(entry("GET /a", reply: link))).contains("next: URL?\n"))
        let cursor = #"{"meta": {"next_cursor": "VALUE"}, "items": [{"id": 1}]}"#
        XCTAssert(try inferred(har(entry("GET /a?cursor=VALUE", reply: cursor))).contains("nextCursor: String?\n"))
    }

    func testNumberedPagesNeedTheNumberOfTheFirst() throws {
        let page = #"{"items": [{"id": 1}], "page": 1, "total_pages": 2}"#
        let result = try inferred(har(entry("GET /a", reply: page), entry("GET /a?page=2", reply: page)))
        XCTAssert(result.contains("page: page, totalPages: totalPages)") && result.contains("page: Int = 1"), result)
        XCTAssertFalse(try inferred(har(entry("GET /a?page=2", reply: page))).contains("@pages"))
    }

    func testValuesInThePlaceOfNames() throws {
        let form = "application/x-www-form-urlencoded"
        let calls = har(
            entry("POST /a", sent: #"{"password":"VALUE"}"#, sentType: form),
            entry("POST /b", sent: #"{"password":"VALUE"#, sentType: form),
            entry(
                "GET /invite/xKqVALUEtLmWvBnHsD",
                reply: #"{"sk_live_abcdVALUEijklMNOP": 1, "myHTTPSProxyServerURL": "a"}"#),
            entry("GET /cart;jsessionid=VALUE"))
        let result = try inferred(calls, host: "api.example.com:443")
        for part in ["password: String", "GET /invite/<id>", "GET /cart\n", "ProxyServer"] {
            XCTAssert(result.contains(part), result)
        }
    }

    func testABodyThatWasSavedInPartIsPassedOver() throws {
        let calls = har(entry("GET /orders/1", reply: #"{"id": 1}"#), entry("GET /orders/2", reply: #"{"id": 1, "#))
            .replacing(#""size": 10"#, with: #""size": 2000000"#)
        let result = try inferred(calls)
        XCTAssert(result.contains("-> Order\n"), result)
        XCTAssertEqual(try Verified(result, calls).summaries, ["note no-body getOrder"])
    }

    func testWhatTheLinterFindsIsAllowed() throws {
        let result = try inferred(
            har(entry("GET http://user:VALUE@api.example.com/a?api_key=VALUE&password=VALUE", reply: "1")))
        XCTAssert(
            result.contains(#"@allow("insecure-url", "The traffic has it so.")"#)
                && result.contains(#"query: "api_key""#), result)
    }

    func testRandomSamplesVerifyAgainstWhatIsInferred() throws {
        let keys = [
            "id", "a", "b", "data", "items", "type", "user_name", "userName", "Type", "self", "", "1", "22", "a.b",
            "+1", "é", "order", "password", "next",
        ]
        let leaves = [
            "null", "true", "1", "-1", "0.5", "1e3", "9223372036854775808", "1e30", #""""#, #""VALUE""#,
            #""2020-02-11""#, #""2020-02-11T09:30:00Z""#,
            #""2020-02-11T09:30""#, #""https://a.example/VALUE""#, #""3fa85f64-5717-4562-b3fc-2c963f66afa6""#, "[]",
            "{}",
        ]
        for seed in 0..<UInt64(fuzzRounds(150)) {
            var random = SeededRandom(seed: seed)
            func value(_ depth: Int) -> String {
                if depth > 3 || random.chance(15 * depth + 5) { return random.pick(leaves) }
                if random.chance(30) {
                    return "[\((0...random.below(3)).map { _ in value(depth + 1) }.joined(separator: ","))]"
                }
                let own = Set(
                    (0...random.below(3)).map { _ in random.pick(Array(keys.prefix(seed % 2 == 0 ? 3 : keys.count))) }
                ).sorted()
                return "{\(own.map { "\"\($0)\":\(value(depth + 1))" }.joined(separator: ","))}"
            }
            _ = try inferred((0...random.below(3)).map { _ in value(0) }.joined(separator: "\n"))
            func call() -> JSONValue {
                let path = (0...random.below(3)).map { _ in
                    "/" + random.pick(["users", "7", "me", "a%20b", "", "v1", "x.json", "{}"])
                }.joined()
                return entry(
                    random.pick(["GET ", "POST ", "DELETE "]) + path + random.pick(["", "?a=1", "?a=x&a=y&id"]),
                    status: random.pick([200, 200, 204, 400, 500]),
                    reply: random.chance(90) ? value(0) : random.pick([nil, "", "oops"]),
                    sent: random.chance(30) ? value(0) : nil)
            }
            _ = try inferred(har(call(), call(), call(), call(), call()))
        }
    }
}
