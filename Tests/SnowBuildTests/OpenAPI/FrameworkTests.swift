import Foundation
import TestSupport
import XCTest

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Imports the document that a real framework serves, and runs the generated client against that server.
final class FrameworkTests: XCTestCase {
    /// Call it outside an assertion, which would count the skip as a failure.
    private func tools() throws -> String {
        guard let tools = Project.tools else { throw XCTSkip(OpenAPISamples.noPython) }
        return tools
    }

    /// The lines that `program` prints. `edit` adds text to the start of the spec of that name.
    private func run(
        _ program: String, against server: ServerProcess, document: String, edit: (file: String, text: String)? = nil
    ) throws -> [String] {
        let folder = try ScratchFolder()
        try Data(contentsOf: server.url("plain", document)).write(to: URL(fileURLWithPath: folder.path(of: "api")))
        let imported = try folder.runSnow("import", "api", "--infer", "--output", "specs", exits: 0)
        XCTAssertEqual(imported.errors, "")
        if let edit { try folder.write(edit.text + "\n" + folder.read("specs/" + edit.file), to: "specs/" + edit.file) }
        try folder.runSnow("generate", "specs", "--output", "swift", exits: 0)
        var files = try Dictionary(
            uniqueKeysWithValues: folder.list("swift").map { ($0, try folder.read("swift/\($0)")) })
        files["main.swift"] = """
            import Foundation
            import SnowRuntime
            let url = URL(string: "\(server.url("plain"))")!
            let pdf = Data("%PDF-1.7\\r\\n".utf8) + [0, 255, 13, 10]
            \(program)
            """
        let result = try SwiftCompiler.run(files)
        XCTAssertEqual(result.status, 0, result.transcript)
        return result.output.split(separator: "\n").map(String.init)
    }

    func testDjangoRESTFramework() throws {
        let program = """
            let (products, manuals) = (ProductsAPIService(baseUrl: url), ManualsAPIService(baseUrl: url))
            for name in ["cup", "jug", "pot"] {
                let new = ProductRequest(name: name, price: Decimal(string: "9.90")!, soldUntil: Day("2030-01-31"))
                _ = try await products.create(body: new)
            }
            let page = try await products.list()
            print(page.hasNext, page.items.map(\\.name), page.items[0].price + 1, page.items[0].soldUntil!)
            let renamed = try await products.partialUpdate(id: 1, body: .init(name: "mug"))
            let cleared = try await products.partialUpdate(id: 1, body: .init(soldUntil: .null))
            print(renamed.soldUntil != nil, cleared.name, cleared.soldUntil == nil)

            let manual = try await manuals.create(title: "Use", pages: 3, file: Upload(data: pdf, fileName: "use.pdf"))
            print(manual.pages!, manual.file.lastPathComponent, try await manuals.downloadRetrieve(id: manual.id) == pdf)
            print(try await manuals.partialUpdate(id: manual.id, pages: .null).pages == nil)
            do {
                _ = try await products.create(body: ProductRequest(name: "", price: 1))
            } catch let error as SnowError {
                print(error.details!.statusCode!, error.bodyText!)
            }
            """
        let lines = try run(program, against: .django(tools: tools()), document: "/schema")
        XCTAssertEqual(
            lines,
            [
                #"true ["cup", "jug"] 10.9 2030-01-31"#, "true mug true", "3 use.pdf true", "true",
                #"400 {"name":["This field may not be blank."]}"#,
            ])
    }

    func testDjangosPaginatorsLoginsAndTokens() throws {
        let spec = """
            model Me { name: String, email: String }
            model Tokens { @secret access: String, @secret refresh: String? }
            @auth(session) @csrf(cookie: "csrftoken", header: "X-CSRFToken") service Staff {
                @auth(none) GET /staff/login/ func start()
                @auth(none) POST /staff/login/ func logIn(@field username: String, @secret @field password: String) -> Me
                POST /staff/logout/ func logOut()
                @json PUT /staff/me func change(@field email: String) -> Me
            }
            service Forgetful { @json PUT /staff/me func change(@field email: String) }
            service Keys {
                @json POST /staff/jwt func obtain(@field username: String, @secret @field password: String) -> Tokens
                @json POST /staff/jwt/refresh func renew(@field refresh: String) -> Tokens
                @auth GET /staff/jwt/me func me() -> Me
            }
            @auth service Second { GET /staff/jwt/me func me() -> Me }
            """
        let program = """
            let session = SnowSession(baseUrl: url, cookies: SnowCookieJar())
            for number in 1...7 { try await ProductsAPIService(session: session).create(body: .init(name: "\\(number)", price: 1)) }
            func ids<Body>(_ page: Paged<Body, Product>) async throws -> [Int] {
                try await page.allItems.reduce(into: []) { $0.append($1.id) }
            }
            print(try await ids(ProductsAPIService(session: session).list()))
            print(try await ids(StockAPIService(session: session).list(limit: 3)))
            print(try await ids(ArrivalsAPIService(session: session).list()))

            func refusal(_ call: () async throws -> Void) async -> String {
                do { try await call() } catch { return (error as? SnowError)?.bodyText ?? "" }
                return "accepted"
            }
            let staff = StaffService(session: session)
            try await staff.start()
            print(try await staff.logIn(username: "demo", password: "open sesame").name)
            print(try await staff.change(email: "a@example.com").email)
            print(await refusal { try await ForgetfulService(session: session).change(email: "") })
            try await staff.logOut()
            print(await refusal { try await staff.change(email: "") })
            staff.accessTokenErrorCodes = [403]
            staff.onAuthRetry = { staff in
                try await staff.logIn(username: "demo", password: "open sesame")
                return nil
            }
            print(try await staff.change(email: "b@example.com").email)

            actor Counter { var count = 0; func add() { count += 1 } }
            let (keys, second, refreshes) = (KeysService(session: session), SecondService(session: session), Counter())
            let refresh = try await keys.obtain(username: "demo", password: "open sesame").refresh!
            session.setToken(AccessToken("stale"))
            session.onAuthRetry = { session in
                await refreshes.add()
                return AccessToken(try await KeysService(session: session).renew(refresh: refresh).access)
            }
            let calls = (0..<200).map { index in Task { try await index % 2 == 0 ? keys.me() : second.me() } }
            var names: [String] = []
            for call in calls { names.append(try await call.value.name) }
            print(names.count, Set(names), await refreshes.count)
            """
        let lines = try run(
            program, against: .django(tools: tools()), document: "/schema", edit: ("Products.snow", spec))
        XCTAssertEqual(
            lines,
            [
                "[1, 2, 3, 4, 5, 6, 7]", "[1, 2, 3, 4, 5, 6, 7]", "[7, 6, 5, 4, 3, 2, 1]", "demo", "a@example.com",
                #"{"detail":"CSRF Failed: CSRF token missing."}"#,
                #"{"detail":"Authentication credentials were not provided."}"#,
                "b@example.com", #"200 ["demo"] 1"#,
            ])
    }

    func testFastAPI() throws {
        let program = """
            let chores = ChoresAPIService(baseUrl: url)
            let new = NewChore(title: "Chop", cost: .string("9.90"), due: Day("2030-01-31"), tool: .axe(Axe(grams: 5)))
            let id = try await chores.createChore(body: new).id
            let all = try await chores.listChores(since: Date(timeIntervalSince1970: 0))
            print(all.map(\\.title), all[0].cost, all[0].tool == .axe(Axe(grams: 5)), Int(all[0].created.timeIntervalSince1970))
            let renamed = try await chores.changeChore(choreId: id, body: .init(title: .value("Split")))
            let cleared = try await chores.changeChore(choreId: id, body: .init(due: .null))
            print(renamed.due != nil, cleared.title, cleared.due == nil)

            let stored = try await chores.uploadPlan(choreId: id, plan: Upload(data: pdf, fileName: "a.pdf"), caption: "é")
            print(stored.name!, stored.caption, stored.size, try await chores.downloadPlan(choreId: id) == pdf)
            do {
                _ = try await chores.createChore(body: NewChore(title: "", cost: .double(1)))
            } catch let error as SnowError {
                print((error.payload as? HTTPValidationError)?.detail?.map(\\.type) ?? [])
            }
            """
        let lines = try run(
            program, against: .fastAPI(tools: tools()), document: "/openapi.json",
            edit: ("Models.snow", #"dates zone: "UTC""#))
        XCTAssertEqual(
            lines, [#"["Chop"] 9.90 true 1741064767"#, "true Split true", "a.pdf é 14 true", #"["string_too_short"]"#])
    }
}
