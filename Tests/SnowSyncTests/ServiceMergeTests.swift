import XCTest

final class ServiceMergeTests: XCTestCase {
    private func service(_ endpoints: String..., named name: String = "S", head: String = "") -> String {
        let bodies = endpoints.map { "    " + $0.replacingOccurrences(of: "; ", with: "\n    ") }
        return "\(head.isEmpty ? "" : head + "\n")service \(name) {\n\(bodies.joined(separator: "\n\n"))\n}\n"
    }

    func testParametersAndRoutesChangeUnderTheUsersNames() {
        assertMerge(
            base: service("GET /a/<id>; func a(id: Int, @query q: String?, @query old: Int?)"),
            document: service(
                "GET /b/<org>/<id>; func a(org: String, id: Int64, @query(style: comma) q: [String]?, @header(\"X\") x: Int)"
            ),
            specs: service("@retry(2); GET /a/<key>; func a(_ key: Int, @query(\"q\") text: String?, @query old: Int?)")
                .replacingOccurrences(of: "<key>", with: "<key=1>"),
            gives: service(
                "@retry(2); GET /b/<org>/<key=1>; func a(org: String, _ key: Int64, @query(\"q\", style: comma) text: [String]?, @header(\"X\") x: Int)"
            ))
    }

    func testFixedHeadersAndQueriesStandForParameters() {
        let (tenant, fixed) = (#"@header("X-Tenant") tenant: String"#, #"@header("x-tenant", "acme")"#)
        assertMerge(
            base: service("GET /a; func a()"),
            document: service("GET /a; func a(\(tenant), @query v: Int, @query w: Int)", "GET /b; func b(\(tenant))"),
            specs: service("GET /a?v=2; func first()", head: fixed),
            gives: service("GET /a?v=2; func first(@query w: Int)", "GET /b; func b()", head: fixed))
    }

    func testARequiredParameterThatIsNotSentDrawsAWarning() {
        assertMerge(
            base: service("GET /a; func a(@query q: Int?)"),
            document: service("GET /a; func a(@query q: Int)", "GET /b; func b(@query r: Int, @query s: Int?)"),
            specs: service("GET /a; func a()", "GET /b; func mine()"),
            conflicts: [("mine", "now requires '@query r: Int'"), ("a", "now requires '@query q: Int'")])
    }

    func testANewEndpointJoinsItsNeighbourAndTakesItsHabits() {
        let url = #"@url("https://example.com")"#
        let own = #"@url("https://staging.example.com/v1")"# + "\n@unwrap(\"data\")"
        let types = "\nmodel Box {\n    data: Int\n}\n"
        assertMerge(
            base: service("GET /v1/a; func a() -> Box", "GET /v1/b; func b()", head: url) + types,
            document: service(
                "GET /v1/a; func a() -> Box", "GET /v1/a/c; func c() -> Box", "GET /v1/a/d; func d() -> [Int]",
                "GET /v1/b; func b()", head: url) + types,
            specs: service("GET /v1/b; func b()", named: "B", head: url) + "\n"
                + service("GET /a; func first() -> Int", named: "A", head: own),
            gives: service("GET /v1/b; func b()", named: "B", head: url) + "\n"
                + service(
                    "GET /a; func first() -> Int", "GET /a/c; func c() -> Int",
                    "@unwrap(none); GET /a/d; func d() -> [Int]", named: "A", head: own))
    }

    func testDeletedEndpointsAndServicesStayDeleted() throws {
        let kept = service("GET /a; func a()")
        var checkout = Checkout(
            base: service("GET /a; func a()", "GET /b; func b()") + service("GET /c; func c()", named: "T"),
            specs: ["a.snow": kept])
        let document =
            service("GET /a; func a()", "GET /b; func b() -> Int")
            + service("GET /c; func c()", "GET /d; func d()", named: "T")
        try checkout.sync(with: Checkout.imported(document))
        XCTAssertEqual(checkout.text, kept)
    }

    func testAnEndpointThatBothAddedIsTheUsers() {
        assertMerge(
            base: service("GET /a; func a()"),
            document: service("GET /a; func a()", "GET /b/<id>; func b(id: Int) -> Int"),
            specs: service("GET /b/<key>; func mine(key: String)", "GET /a; func a()"))
    }

    func testARemovedEndpointGoesUnlessItWasEdited() {
        assertMerge(
            base: service("GET /a; func a()", "GET /b; func b()", "GET /c; func c()"),
            document: service("GET /a; func a()"),
            specs: service("GET /a; func a()", "GET /b; func b()", "@timeout(5); GET /c; func c()"),
            gives: service("GET /a; func a()", "@timeout(5); GET /c; func c()"),
            conflicts: [("c", "you have edited it")])
    }

    func testWhatTheServiceHandsDownIsMergedForEachEndpoint() {
        let head = "@auth\n@error(404, Int)"
        assertMerge(
            base: service("GET /a; func a()", head: head),
            document: service("@auth; @error(404, Int); GET /a; func a()", "GET /b; func b()"),
            specs: service("GET /a; func a()", "GET /mine; func mine()", head: head),
            gives: service(
                "@error(404, Int); GET /a; func a()", "@auth(none); GET /b; func b()",
                "@error(404, Int); GET /mine; func mine()", head: "@auth"))
    }

    func testABaseURLThatBothChangedIsOneConflict() {
        func spec(_ host: String) -> String {
            service("GET /a; func a()", "GET /b; func b()", head: "@url(\"https://\(host)\")")
        }
        assertMerge(base: spec("a.com"), document: spec("b.com"), gives: spec("b.com"))
        assertMerge(
            base: spec("a.com"), document: spec("b.com"), specs: spec("c.com"), conflicts: [("S", "https://b.com")])
    }

    func testATokenKeepsItsLabel() {
        func spec(_ token: String) -> String { service("GET /a; func a()", head: "@token(\(token))\n@auth") }
        assertMerge(
            base: spec(#""Old""#), document: spec(#""New", header: "X-Key""#), specs: spec(#""Mine""#),
            gives: spec(#""Mine", header: "X-Key""#))
    }

    func testAResultKeepsWhatTheUserPutAroundIt() {
        assertMerge(
            base: service("GET /a; func a() -> Int", "GET /b; func b() -> [Int]", "GET /c; func c() -> Int"),
            document: service("GET /a; func a() -> Bool", "GET /b; func b() -> [Bool]", "GET /c; func c() -> Bool"),
            specs: service("GET /a; func a() -> Response<Int>", "GET /b; func b() -> Paged<[Int]>", "GET /c; func c()"),
            gives: service(
                "GET /a; func a() -> Response<Bool>", "GET /b; func b() -> Paged<[Bool]>", "GET /c; func c()"))
    }

    func testNewPagesAreSaidInTheUsersNames() {
        func list(_ fields: String) -> String {
            "\nmodel List {\n    \(fields.replacingOccurrences(of: ", ", with: "\n    "))\n}\n"
        }
        assertMerge(
            base: service("GET /a; func a() -> List") + list("data: [Int]"),
            document: service(
                "@pages(items: data, cursor: after, next: next); GET /a; func a(@query after: String?) -> Paged<List>")
                + list("data: [Int], next: String?"),
            specs: service("GET /a; func a() -> List") + list("@key(\"data\") rows: [Int]"),
            gives: service(
                "@pages(items: rows, cursor: after, next: next); GET /a; func a(@query after: String?) -> Paged<List>")
                + list("@key(\"data\") rows: [Int], next: String?"))
    }
}
