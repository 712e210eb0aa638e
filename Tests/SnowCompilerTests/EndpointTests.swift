import SnowAnalysis
import SnowSemantics
import SpecSupport
import XCTest

final class EndpointTests: XCTestCase {
    private func spec(_ text: String) -> String { endpoint(text) + "model M { a: Int }" }

    func testEachParameterHasOneRole() {
        assertRefused(spec("GET /p/<«id»> func f()"), .unboundPlaceholder)
        assertRefused(spec("GET /p/<«postID»> func f(postId: Int)"), .unboundPlaceholder, fixed: "postId")
        assertRefused(spec("GET /p/<«of»> func f(of user: Int)"), .unboundPlaceholder, says: "label", fixed: "user")
        assertRefused(spec("GET /p func f(«a»: Int)"), .parameterRole, says: "no role")
        assertRefused(spec(#"GET /p func f(@query «@header("A")» a: Int)"#), .parameterRole, noteAt: "@query")
        assertRefused(spec("GET /p/<a> func f(«@query» a: Int)"), .parameterRole, noteAt: "<a>")
        assertRefused(spec("GET /p func f(«@qeury» a: Int)"), .unknownAttribute, fixed: "@query")
        assertRefused(spec("GET /p func f(@query a: Int, @query «a»: Int)"), .duplicateName)
        assertRefused(spec(#"GET /p func f(@header("a") a: Int, @header("A") «b»: Int)"#), .duplicateKey, noteAt: "a")
    }

    func testParameterTypesSuitTheirRole() {
        for type in ["Int?", "M", "[Int]", "JSON", "Upload"] {
            assertRefused(spec("GET /p/<a> func f(a: «\(type)»)"), .invalidParameter)
        }
        assertRefused(spec("PUT <a> func f(a: «String»)"), .invalidParameter, says: "'URL'")
        assertRefused(spec(#"GET /p func f(@header("A") a: «M»)"#), .invalidParameter)
        assertRefused(spec("POST /p func f(@file a: «String»)"), .invalidParameter)
        assertRefused(spec("POST /p func f(@body(form) a: «Int»)"), .invalidParameter)
        assertRefused(spec("GET /p func f(@query(style: «comma») a: Int)"), .invalidParameter)
        assertRefused(spec("GET /p func f(«@query» a: [M])"), .invalidParameter, says: "indexed")
        assertRefused(spec("GET /p func f(@query a: «Upload»)"), .invalidType)
        assertRefused(spec("POST /p func f(@query a: «Patch<Int>»)"), .invalidType)
        assertRefused(spec("GET /p/<id> func f(id: Int = «3»)"), .invalidParameter)
        XCTAssertEqual(
            applyFix(of: check(spec("GET /p/<id> func f(id: Int = 3)")).diagnostics[0]),
            spec("GET /p/<id=3> func f(id: Int)"))
    }

    func testARequestHasAtMostOneBody() {
        for method in ["GET", "HEAD"] {
            assertRefused(spec("\(method) /p func f(«body»: M)"), .invalidBody, says: method)
        }
        assertRefused(spec("GET /p func f(@field «a»: Int, @field b: Int)"), .invalidBody)
        assertRefused(spec("POST /p func f(body: M, @body «b»: M)"), .invalidBody, says: "two bodies", noteAt: "body")
        assertRefused(spec("POST /p func f(«body»: M, @field a: Int)"), .invalidBody, noteAt: "a")
        assertRefused(spec("POST /p func f(@file a: Data, «body»: M)"), .invalidBody, noteAt: "a")
        assertRefused(spec("@json POST /p func f(@file «a»: Data)"), .invalidBody)
        assertRefused(spec("@json «@multipart» POST /p func f(@field a: Int)"), .invalidBody)
        assertRefused(spec("«@multipart» POST /p func f(body: M)"), .misplacedAttribute)
    }

    func testResultsSuitTheirMethodAndAttributes() {
        assertRefused(spec("HEAD /p func f() -> «M»"), .invalidResult, says: "HEAD")
        assertRefused(spec("WS /p func f() -> «M»"), .invalidResult)
        assertRefused(spec("GET /p func f() -> «Socket<M, M>»"), .invalidResult)
        assertRefused(spec("GET /p func f() -> «Response<M>»?"), .invalidType)
        assertRefused(spec("GET /p func f() -> «ServerEvent<M>»"), .invalidType)
        assertRefused(spec("«@empty(404)» GET /p func f() -> M"), .misplacedAttribute, says: "optional")
        assertRefused(spec(#"«@unwrap("a")» GET /p func f() -> Download"#), .misplacedAttribute)
        assertRefused(spec(#"«@stream(until: "x")» GET /p func f() -> M"#), .misplacedAttribute)
    }

    func testHeadersAndURLsAreValid() {
        assertRefused(#"@header(«"X Y"», "v") service S {}"#, .invalidHeader)
        assertRefused(#"@header("X", «"a\r\nY: b"») service S {}"#, .invalidHeader, says: "line break")
        assertRefused(#"@header("X", "a") «@header("x", "b")» service S {}"#, .duplicateKey)
        assertRefused(spec(#"GET /p func f(@header("X") a: String = «"a\nb"»)"#), .invalidHeader)
        assertRefused(spec(#"GET /p func f(@cookie(«"a;b"») a: String)"#), .invalidHeader)
        assertRefused(spec(#"POST /p func f(@body(«"csv"») a: String)"#), .invalidHeader)
        for url in ["not a url", "ftp://a.b", "https://a.b/#f", "/v1"] {
            assertRefused("@url(«\"\(url)\"») service S {}", .invalidURL)
        }
        assertRefused(#"@url(«"api.example.com"») service S {}"#, .invalidURL, fixed: #""https://api.example.com""#)
        assertRefused(spec("GET /p«#»top func f()"), .invalidPath)
        assertRefused(spec("GET /100«%» func f()"), .invalidPath)
        assertRefused(spec("GET «/a/../b» func f()"), .invalidPath)
        assertRefused(spec("GET /p?a=«<a>» func f(a: Int)"), .invalidPath)
        assertRefused(spec("GET /p?a=«<a>» func f(@query a: Int?)"), .invalidPath)
        assertRefused(spec("GET «/a/%2e%2E/b» func f()"), .invalidPath)
        assertRefused(spec(#"GET /x/«\»(id) func f()"#), .invalidPath, says: "'<name>'")
        assertRefused(spec("GET /p/<id> func f(id: «Int?» = nil)"), .invalidParameter)
        assertRefused(spec("GET /p func «_SnowStub_f»()"), .reservedName)
        assertRefused(spec("GET «<a>»/p func f(a: Int)"), .invalidPath)
    }

    func testRetriesAndErrorRulesAreUnambiguous() {
        assertRefused(spec("«@retry(2)» POST /p func f()"), .unsafeRetry, says: "@idempotent")
        assertRefused(
            spec("@error(400...449, M) «@error(440...489, M)» GET /p func f()"), .overlappingStatuses,
            noteAt: "@error(400...449, M)")
        assertRefused(spec("@error(M) «@error(Int)» GET /p func f()"), .overlappingStatuses)
        assertRefused(spec("@error(«499...400», M) GET /p func f()"), .invalidArgument)
        assertRefused(spec("@error(«4040», M) GET /p func f()"), .outOfRange)
        XCTAssertNotNil(
            check(spec("@retry(2) @idempotent @error(404, M) @error(400...499, [M]) @error(M) POST /p func f()")).api)
    }

    func testTheCheckedEndpointSaysWhatIsSent() throws {
        let service = try api(
            """
            alias Feed = EventStream<ServerEvent<Int>>
            @keys(snake_case) @auth @header("A", "1") @header("B", "1") @retry(1)
            service S {
                @header("b", "2")
                POST /café/a%20b/<path...="a/b">/?f[x]=1
                func f(path: String, @query by sortOrder: Int?, @field("N") n: Int, @file myFile: Upload) -> Response<Feed>
                PUT <url> func g(url: URL, body: Data)
            }
            """
        ).services[0]
        let (f, g) = (service.endpoints[0], service.endpoints[1])
        XCTAssertEqual(f.route, "POST /caf%C3%A9/a%20b/<path...>/?f%5Bx%5D=1")
        XCTAssertEqual(
            f.parameters.map(\.role),
            [
                .path(allowsSlashes: true), .query(name: "sort_order", style: nil), .field(name: "N", style: nil),
                .file(name: "my_file", style: nil),
            ])
        XCTAssertEqual(f.fieldEncoding, .multipart)
        guard case .events(let element, hasMetadata: true, _) = f.result.body else { return XCTFail("\(f.result)") }
        XCTAssertEqual(element.resolved, .scalar(.int))
        XCTAssertEqual(SnowAnalysis.Operation(f, of: service).settings.headers.map(\.value), ["1", "2"])
        XCTAssertNil(SnowAnalysis.Operation(g, of: service).settings.auth)
        XCTAssertEqual(SnowAnalysis.Operation(g, of: service).settings.headers.count, 0)
        XCTAssertEqual(SnowAnalysis.Operation(g, of: service).settings.retries, 1)
    }
}
