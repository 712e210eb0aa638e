import SnowDiff
import SnowFormat
import SnowSemantics
import SnowSyntax
import SpecSupport
import TestSupport
import XCTest

/// Which changes break an app that is already built. `SourceBreakTests` holds the other verdict to the compiler.
final class WireDiffTests: XCTestCase {
    private func changes(_ old: String, _ new: String, access: Access = .internal) throws -> [Change] {
        try Change.all(from: api(old, path: "old.snow"), to: api(new, path: "new.snow"), access: access)
    }

    private func breaks(_ old: String, _ new: String, access: Access = .internal) throws -> [String] {
        try changes(old, new, access: access).filter(\.breaksWire).map(\.kind.id)
    }

    private let sends = "\nservice S { PUT /a func a(body: T) }"
    private let receives = "\nservice S { GET /a func a() -> T }"

    func testPagesAndLogins() throws {
        func paged(
            _ arguments: String, list: String = "a: [Int], next: Int?, n: Int", parameter: String = "@query p: Int = 0"
        ) -> String {
            "model L { \(list) } service S { @pages(items: a, \(arguments)) GET /a func a(\(parameter)) -> Paged<L> }"
        }
        let renamed = paged(
            "cursor: q, next: b", list: #"a: [Int], @key("next") b: Int?, n: Int"#,
            parameter: #"@query("p") q: Int = 0"#)
        let rows: [(String, String, [String])] = [
            (paged("page: p"), paged("offset: p"), ["paging-changed"]),
            (paged("page: p"), paged("page: p", parameter: "@query p: Int = 1"), ["paging-changed"]),
            (paged("page: p"), paged("page: p, totalPages: n"), []),
            (paged("cursor: p, next: next"), paged("cursor: p, next: n"), ["paging-changed"]),
            (paged("cursor: p, next: next"), renamed, []),
            ("service S { GET /a func a() -> [Int] }", "service S { GET /a func a() -> Paged<[Int]> }", []),
            ("service S { @auth GET /a func a() }", "service S { @auth(session) GET /a func a() }", ["auth-changed"]),
            (
                "service S { POST /a func a() }", #"@csrf(cookie: "c", header: "H") service S { POST /a func a() }"#,
                ["auth-changed"]
            ),
        ]
        for (old, new, expected) in rows { XCTAssertEqual(try breaks(old, new), expected, new) }
    }

    func testDirection() throws {
        // The old `T`, the new `T`, and what breaks when it is sent and when it is received.
        let rows: [(String, String, String?, String?)] = [
            ("model T { a: Int }", "model T { a: Int? }", nil, "made-optional"),
            ("model T { a: Int? }", "model T { a: Int }", "made-required", nil),
            ("model T { a: Int? }", "model T { a: Int = 1 }", nil, nil),
            ("model T { a: Int = 1 }", "model T { a: Int? = 1 }", nil, nil),
            ("model T { a: Int = 1 }", "model T { a: Int }", nil, nil),
            ("model T { a: Int }", "model T { a: Int = 1 }", nil, "default-added"),
            ("model T { a: Double }", "model T { a: Decimal }", nil, nil),
            ("model T { a: Decimal }", "model T { a: Double }", "type-changed", nil),
            (
                "model T { a: Int, b: Int }", #"model T { @key("b") a: Int, @key("a") b: Int }"#, "key-changed",
                "key-changed"
            ),
            ("model T { a: Int, b: Int }", #"model T { @key("a") c: Int, @key("b") a: Int }"#, nil, nil),
            ("model T { a: Int }", "model T { @format(string) a: Int }", "encoding-changed", "encoding-changed"),
            ("model T { @format(string) a: Int }", "model T { a: Int }", "encoding-changed", nil),
            ("model T { a: Date }", "dates zone: \"UTC\"\nmodel T { a: Date }", nil, "encoding-changed"),
            ("dates zone: \"UTC\"\nmodel T { a: Date }", "model T { a: Date }", nil, nil),
            ("dates http\nmodel T { a: Date }", "model T { @format(http) a: Date }", nil, nil),
            ("model T { a: [Int] }", "model T { @lossy a: [Int] }", nil, nil),
            ("model T { a: Int? }", "model T { @rest b: [String: Int] }", nil, nil),
            (
                "model T { @rest b: [String: Int] }", "model T { a: String?, @rest b: [String: Int] }", nil,
                "type-changed"
            ),
            ("alias T = [String: JSON]", "model T { a: Int?, @rest b: [String: JSON] }", "type-changed", nil),
            ("model T { a: Int }", "model T { a: [Int] }", "type-changed", "type-changed"),
            ("model T { a: [Int] }", "model T { a: [Int?] }", nil, "type-changed"),
            ("model T {}", "model T { a: Int }", "field-added", nil),
            ("model T {}", "model T { a: Int?, b: Int = 1, c: Patch<Int> }", nil, nil),
            ("model T {}", "model T { const a: Int = 1 }", "field-added", nil),
            ("model T { a: Int }", "model T {}", "field-removed", "field-removed"),
            ("model T { const a: Int = 1 }", "model T {}", "field-removed", nil),
            ("model T { a: Int? }", "model T {}", "field-removed", nil),
            ("model T { aB: Int? }", "@keys(snake_case) model T { aB: Int? }", "key-changed", "key-changed"),
            ("model T { a: Int }", #"model T { @key("a") b: Int }"#, nil, nil),
            ("model T { a: Int32 }", "model T { a: Int }", nil, "type-changed"),
            ("model T { a: Int64 }", "model T { a: Int }", nil, nil),
            ("model T { a: String }", "model T { a: UUID }", "type-changed", nil),
            ("model T { a: Int }", "model T { a: JSON }", nil, "type-changed"),
            ("model T { a: Int }", "model T { a: String }", "type-changed", "type-changed"),
            ("model T { a: Patch<Int> }", "model T { a: Int? }", "type-changed", nil),
            ("model T { a: Date }", "model T { @format(seconds) a: Date }", "encoding-changed", "encoding-changed"),
            ("model T { const a: Int = 1 }", "model T { const a: Int = 2 }", "constant-changed", "constant-changed"),
            ("model T { a: Int }", "model T { const a: Int = 2 }", "constant-changed", nil),
            ("model T { a: String }", "model T { a: E } enum E { e }", "type-changed", nil),
            ("model T { a: E } enum E { e }", "model T { a: String }", nil, nil),
            ("model T { a: I } alias I = Int", "model T { a: I } alias I = Bool", "type-changed", "type-changed"),
            ("model T { a: X } extern X", "model T { a: Y } extern Y", "type-changed", "type-changed"),
            ("model T { a: Int, b: Int }", "model T { b: Int, ...A } model A { a: Int }", nil, nil),
            ("enum T { a }", "enum T { a, b }", nil, nil),
            ("@closed enum T { a }", "@closed enum T { a, b }", nil, "case-added"),
            ("enum T { a, b }", "enum T { a }", "case-removed", nil),
            ("enum T { a }", #"enum T { a = "A" }"#, "key-changed", "key-changed"),
            ("enum T { a }", #"enum T { b = "a" }"#, nil, nil),
            ("enum T { a }", "enum T: Int { a = 1 }", "type-changed", "type-changed"),
            ("enum T { a }", "model T {}", "type-changed", "type-changed"),
            (#"@tag("t") union T { a }"#, #"@tag("u") union T { a }"#, "key-changed", "key-changed"),
            (#"@tag("t") union T { a }"#, #"@tag("t") union T { a, b }"#, nil, nil),
            (#"@tag("t") union T { a }"#, #"@tag("t") union T { a: A } model A { x: Int }"#, "type-changed", nil),
            (#"@tag("t") union T { a }"#, #"@tag("t") union T { a: A } model A { const t: String = "a" }"#, nil, nil),
            ("union T { a: Int }", "union T { a: Int, b: Bool }", nil, "case-added"),
            ("union T { a: A } model A {}", "union T { b: B, a: A } model A {} model B { b: Int }", nil, "case-added"),
            ("union T { a: Int, b: Bool }", "union T { b: Bool }", "case-removed", nil),
            ("union T { a: Int, b: Bool }", "union T { y: Bool, x: Int }", nil, nil),
            ("model T { a: Int }", "model T { a: U } union U { a: Int, b: Bool }", nil, "type-changed"),
        ]
        for (old, new, whenSent, whenReceived) in rows {
            for (service, expected) in [(sends, whenSent), (receives, whenReceived)] {
                XCTAssertEqual(
                    Set(try breaks("\(old) \(service)", "\(new) \(service)")), Set([expected].compactMap(\.self)),
                    "\(old) → \(new) in \(service)")
            }
        }
    }

    func testDirectionReachesEveryDepth() throws {
        let holders = [
            "model T { next: T?, leaves: [String: [Leaf]] }", "model P<X> { x: X?, more: P<X>? } alias T = P<P<Leaf>>",
            #"@tag("t") union T { a: M } model M { u: U } union U { a: Leaf, b: Int }"#, "model T { ...Leaf }",
            "model T { ...M } model M { ...Leaf }",
        ]
        for holder in holders {
            let (old, new) = ("model Leaf { a: Int } \(holder) ", "model Leaf { a: Int? } \(holder) ")
            XCTAssertEqual(
                try changes(old + sends, new + sends).filter { $0.breaksWire || $0.breaksSource }.count, 0, holder)
            XCTAssertEqual(try breaks(old + receives, new + receives), ["made-optional"], holder)
        }
        let uses = [
            ("WS /a func a() -> Socket<Int, T>", []), ("WS /a func a() -> Socket<T, Int>", ["made-optional"]),
            ("GET /a func a(@query t: T)", []), ("GET /a func a() -> EventStream<ServerEvent<T>>", ["made-optional"]),
            ("@error(404, T) GET /a func a()", ["made-optional"]),
            ("GET /a func a() -> Response<[T]>", ["made-optional"]),
        ]
        for (use, expected) in uses {
            let service = " service S { \(use) }"
            XCTAssertEqual(try breaks("model T { a: Int }" + service, "model T { a: Int? }" + service), expected, use)
        }
    }

    func testEndpoints() throws {
        let rows: [(String, String, String?)] = [
            ("GET /a/<x> func a(x: Int)", "GET /a/<y> func b(y: String)", nil),
            ("GET /a func a()", "POST /a func a()", "route-changed"),
            ("GET /a func a()", "GET /a/ func a()", "route-changed"),
            ("GET /a func a()", "GET /b func b()", "endpoint-removed"),
            ("GET /a func a()", "GET /b func a(), GET /a func old()", nil),
            ("GET /<x>/<y> func a(x: Int, y: Int)", "GET /<y>/<x> func a(x: Int, y: Int)", "route-changed"),
            ("GET /a func a()", "GET /a func a(@query q: Int?, @query r: Int = 1)", nil),
            ("GET /a func a()", #"GET /a func a(@header("X-A") q: Int)"#, "parameter-added"),
            (#"@header("X-A", "1") GET /a func a()"#, #"GET /a func a(@header("x-a") q: Int)"#, nil),
            ("GET /a func a(@query q: Int?)", #"GET /a func a(@query("r") q: Int?)"#, "key-changed"),
            ("GET /a func a(@query q: Int?)", #"GET /a func a(@cookie("q") q: Int?)"#, "key-changed"),
            ("GET /a func a(@query q: [Int])", "GET /a func a(@query(style: comma) q: [Int])", "encoding-changed"),
            ("GET /a func a(@query q: Int)", "GET /a func a(@query q: [Int])", nil),
            ("GET /a func a(@query q: [Int])", "GET /a func a(@query q: Int)", "type-changed"),
            ("PUT /a func a(@file f: Data)", "PUT /a func a(@file f: [Upload])", nil),
            ("@json PUT /a func a(@field f: Int)", "@json PUT /a func a(@field f: [Int])", "type-changed"),
            ("PUT /a func a(@file f: Data)", "@multipart PUT /a func a(@field f: String)", "encoding-changed"),
            ("PUT /a func a(@field m: M)", "PUT /a func a(@field n: M)", nil),
            ("PUT /a func a(@field m: [String: Int])", "PUT /a func a(@field n: [String: Int])", nil),
            ("GET /a?q=new&v=1 func a()", #"GET /a?v=1 func a(@query q: String = "new")"#, nil),
            ("GET /a?q=1 func a()", "GET /a func a(@query q: Int)", nil),
            ("GET /a?q=1 func a()", "GET /a func b(@query q: Int)", nil),
            ("GET /a?q=new func a()", "GET /a func a(@query q: Int?)", "route-changed"),
            ("GET /a?q=1 func a()", "GET /a func a()", "route-changed"),
            ("GET /a func a()", "GET /a?q=1 func a()", "route-changed"),
            ("GET /a func a()", #"@url("https://e.com") GET /a func a()"#, "url-changed"),
            (#"@url("https://e.com") GET /a func a()"#, "GET /a func a()", "url-changed"),
            ("GET /a func a() -> JSON", "GET /a func a() -> M?", "type-changed"),
            ("GET /a func a(@query a: Int)", "GET /a func a(@query m: M)", nil),
            ("@json PUT /a func a(@field a: Int)", "PUT /a func a(body: M)", nil),
            ("PUT /a func a(@field a: Int)", "PUT /a func a(@body(form) m: M)", nil),
            ("PUT /a func a(@field a: Int)", "PUT /a func a(body: M)", "encoding-changed"),
            (#"PUT /a func a(@body(key: "a") a: Int)"#, "PUT /a func a(body: M)", nil),
            ("PUT /a func a(@file f: Data)", "PUT /a func a(@file f: Upload)", nil),
            ("GET /a func a()", "GET /a func a() -> M", nil),
            ("GET /a func a() -> M", "GET /a func a()", "type-changed"),
            ("GET /a func a() -> M", "GET /a func a() -> Response<M>", nil),
            ("GET /a func a() -> M", "GET /a func a() -> M?", "made-optional"),
            ("GET /a func a() -> String", "GET /a func a() -> String?", nil),
            ("GET /a func a() -> Data", "GET /a func a() -> Download", nil),
            ("GET /a func a() -> M", "GET /a func a() -> EventStream<M>", "type-changed"),
            ("GET /a func a() -> M", #"@unwrap("m") GET /a func a() -> M"#, "key-changed"),
            ("GET /a func a() -> M", #"@unwrap("a") GET /a func a() -> Int"#, nil),
            ("@error(404, M) GET /a func a()", "@error(400...499, [M]) GET /a func a()", "type-changed"),
            ("@auth(optional) GET /a func a()", "@auth GET /a func a()", "auth-changed"),
            ("@auth GET /a func a()", "GET /a func a()", nil),
            (#"@url("https://e.com/v1") GET /a func a()"#, #"@url("https://e.com/") GET /v1/a func a()"#, nil),
            (
                "PUT /a func a(body: M), PUT /a func b(@file f: Data)",
                "PUT /a func y(@file f: Data), PUT /a func x(body: M)", nil
            ),
        ]
        for (old, new, expected) in rows {
            XCTAssertEqual(
                try breaks("model M { a: Int } service S { \(old) }", "model M { a: Int } service S { \(new) }"),
                [expected].compactMap(\.self), "\(old) → \(new)")
        }
    }

    func testParametersThatTradePlaces() throws {
        XCTAssertEqual(
            try breaks(
                "service S { GET /a func a(@query from: Int, @query to: Int) }",
                #"service S { GET /a func a(@query("to") from: Int, @query("from") to: Int) }"#),
            ["key-changed", "key-changed"])
    }

    func testAModelInEachPartOfARequest() throws {
        // The endpoint, the new fields of a model that had `a: Int, b: Int?`, and what breaks.
        let rows: [(String, String, String?)] = [
            ("GET /a func a(@query m: M?)", "a: Int, b: Int?, c: Int", "field-added"),
            ("GET /a func a(@query m: M?)", "a: Int, b: Int", "made-required"),
            ("GET /a func a(@query m: M?)", "a: String, b: [Int]?, c: Int?", nil),
            ("PUT /a func a(@field m: M?)", "a: Int, b: Int?, c: Int", "field-added"),
            ("PUT /a func a(@field m: M)", "a: String, b: Int?", nil),
            ("@multipart PUT /a func a(@field m: M)", "a: String, b: Int?", "type-changed"),
            ("@multipart PUT /a func a(@field m: [M])", "a: String, b: Int?", "type-changed"),
            ("@multipart PUT /a func a(@field(style: deep) m: M)", "a: String, b: Int?", nil),
        ]
        for (endpoint, fields, expected) in rows {
            let service = " service S { \(endpoint) }"
            XCTAssertEqual(
                try breaks("model M { a: Int, b: Int? }" + service, "model M { \(fields) }" + service),
                [expected].compactMap(\.self), "\(fields) in \(endpoint)")
        }
        func spec(_ parameter: String) -> String { "model M { a: Int } service S { GET /a func a(\(parameter)) }" }
        XCTAssertEqual(try breaks(spec(""), spec("@query m: M?")), [])
        XCTAssertEqual(try breaks(spec("@query m: M"), spec("@query m: M?")), [])
        XCTAssertEqual(try breaks(spec("@query m: M?"), spec("@query m: M")), ["made-required"])
    }

    func testServices() throws {
        let (a, b) = ("service A { GET /ping func ping() }", "service B { GET /ping func ping() }")
        XCTAssertEqual(try breaks(a, b), [])
        XCTAssertEqual(try breaks("\(a) \(b)", b), ["endpoint-removed"])
        XCTAssertEqual(try breaks("@auth \(a)", #"@auth @token("T", header: "X-Key") \#(a)"#), ["auth-changed"])
        XCTAssertEqual(try breaks("@auth \(a)", #"@auth @token("T", scheme: "Bearer") \#(a)"#), [])
    }

    func testATypeThatOtherModulesSeeTravelsThoughNoServiceUsesIt() throws {
        let service = " model Used { a: Int } service S { PUT /a func a(body: Used) }"
        let (old, new) = ("model Product { sku: String }" + service, "model Product { code: String }" + service)
        XCTAssertEqual(try breaks(old, new), [])
        for access in [Access.public, .package] {
            XCTAssertEqual(try Set(breaks(old, new, access: access)), ["field-added", "field-removed"])
            // A type that a service explains keeps its direction.
            XCTAssertEqual(try breaks(old, old.replacingOccurrences(of: "a: Int", with: "a: Int?"), access: access), [])
        }
    }

    func testAKeyThatIsNoLongerStatedIsListed() throws {
        XCTAssertEqual(
            try changes(#"model A { @key("userId") userId: Int }"#, "model A { userId: Int }").map {
                $0.diagnostic().message
            },
            ["safe: the key of field 'A.userId' is no longer stated, so an encoder's key strategy now applies"])
        XCTAssertEqual(
            try changes("model A { a: Int, b: Int, c: Int }", "@keys(snake_case) model A { a: Int, b: Int, c: Int }")
                .map(\.message),
            ["the keys of field 'A.a' and 2 more are now stated, so an encoder's key strategy no longer applies"])
        func service(_ attribute: String, _ field: String) -> String {
            "service S { \(attribute) PUT /a func a(\(field) userId: Int) }"
        }
        XCTAssertEqual(
            try changes(service("@json", #"@field("userId")"#), service("@json", "@field")).map(\.kind.id),
            ["key-changed"])
        // No encoder writes a form.
        XCTAssertEqual(try changes(service("", #"@field("userId")"#), service("", "@field")).count, 0)
    }

    func testRenamingEveryTypeLeavesTheWireAlone() throws {
        let sampleSpec = try Project.everyConstruct()
        let names = "Summary|Page|Issue|State|Level|Cat|Pet|Channel|Guild|Amount|PostID|Feed|Pair|Blog"
        let renamed = sampleSpec.replacingOccurrences(
            of: #"(?<!")\b(\#(names))\b"#, with: "My$1", options: .regularExpression)
        XCTAssert(try changes(sampleSpec, renamed).contains(where: \.breaksSource))
        XCTAssertEqual(try breaks(sampleSpec, renamed), [])
        XCTAssertEqual(try breaks(renamed, sampleSpec), [])
    }

    func testABreakInARenamedTypeIsShownWhereItIsUsed() throws {
        let found = try changes(
            "model P<X> { x: [X] } model A { a: Int } service S { GET /a func a() -> P<A>, GET /b func b() -> A }",
            "model Q { x: [B] } model B { b: Int } service S { GET /a func a() -> Q, GET /b func b() -> B }"
        ).filter(\.breaksWire).map { $0.diagnostic() }
        XCTAssertEqual(
            found.map(\.message),
            [
                "wire-breaking and source-breaking: the result of 'S.a' changed from 'P<A>' to 'Q'",
                "wire-breaking and source-breaking: the result of 'S.b' changed from 'A' to 'B'",
            ])
        XCTAssertEqual(
            found.flatMap(\.notes).map(\.message), Array(repeating: "on the wire, field 'A.a' was removed", count: 2))
    }

    func testLayoutOrderAndSpellingAreNoChange() throws {
        let sampleSpec = try Project.everyConstruct()
        let formatted = SyntaxTree(parsing: SourceFile(path: "a.snow", text: sampleSpec)).formatted
        XCTAssertEqual(try changes(sampleSpec, XCTUnwrap(formatted)).map(\.message), [])
        XCTAssertEqual(
            try changes(
                #"enum E { a, b } model M { x: Double = 1.50, y: Int? = nil, z: [String: Int] = ["a": 0x10, "b": 2] }"#,
                #"/// Docs.\#nmodel M { x: Double = 15e-1, y: Int?, z: [String: Int] = ["b": 2, "a": 16] } enum E { b, a }"#
            ).map(\.message), [])
    }

    func testAnAPIDoesNotDifferFromItself() throws {
        let awkward = [
            "model F { type: String } service S { GET /a func a(@query f: F, @query type: Int?) }",
            "model F { a: Int } model G { a: Bool? } service S { PUT /a func a(@query f: F, @query g: G) }",
            "service S { GET /a func a(@query f: [String: Int], @query g: [String: Bool]?) }",
            "model F { a: Int, b: Int } service S { GET /a func a(@query a: Int?, @query f: F?, @query g: F) }",
            "model F { a: Int, b: Int } service S { GET /a func a(@query g: F, @query f: F?, @query h: F?) }",
            "service S { GET /<a>/<b>/<a> func a(a: Int, b: Bool), GET /<x>/<y>/<x> func b(x: Bool, y: Int) }",
            "union U { a: [Int], b: [Bool], c: A, d: B } model A { a: Int } model B { a: Bool }",
            "model A {} alias R = Response<A>, alias F = EventStream<A>",
            "extern X, model A<T> { x: X, t: T?, p: Patch<Int>, const c: [Int] = [1], u: U } union U { a: A<X>, b: JSON }",
        ]
        let sampleSpec = try Project.everyConstruct()
        var mutator = SpecMutator(seed: 3)
        let mutants = (0..<fuzzRounds(100)).map { _ in mutator.mutate(sampleSpec, changesTokens: true) }
        for spec in awkward + mutants.filter({ check($0).api != nil }) {
            XCTAssertEqual(try changes(spec, spec).map(\.message), [], spec)
        }
    }

    func testLongChainsAndNestedGenericsEnd() throws {
        func chain(_ name: String, last: String) -> String {
            (0..<3000).map { "model \(name)\($0) { a: \(name)\($0 + 1)?, b: [\(name)\($0 + 1)] }\n" }.joined()
                + "model \(name)3000 { z: \(last) } service S { GET /a func a() -> \(name)0 }"
        }
        XCTAssertEqual(try breaks(chain("A", last: "Int"), chain("B", last: "Bool")), ["type-changed"])
        let generics =
            (0..<40).map { "model G\($0)<T> { a: G\($0 + 1)<[T]>?, b: G\($0 + 1)<[String: T]>? }\n" }.joined()
            + "model G40<T> { t: T } service S { GET /a func a() -> G0<Int> }"
        XCTAssertEqual(try changes(generics, generics).count, 0)
    }
}
