import TestSupport
import XCTest

/// Compiles and runs the Swift of specs that import one another.
final class ModuleCodeTests: XCTestCase {
    private let strictImports = ["InternalImportsByDefault", "MemberImportVisibility"].flatMap {
        ["-enable-upcoming-feature", $0]
    }

    func testAnImportedTypeWorksAsALocalOne() throws {
        let files = [
            "Sources/Base/a.snow": """
            @format(string) alias Money = Decimal
            enum Level { low, high }
            model Tag { name: String }
            alias Tags = [Tag]
            extern Cents
            """,
            "Sources/Base/Cents.swift": "public struct Cents: Codable, Hashable, Sendable { var value: Int }",
            "Sources/Models/a.snow": """
            import Base
            keys snake_case
            dates seconds
            model Stamped { madeAt: Date, level: Level = .high, tags: Tags = [], cents: Cents? }
            model Page<Item> { enum Order { up, down }, allItems: [Item], order: Order = .up }
            model Product { enum Kind { tea, cake }, unitPrice: Money, @secret code: String? }
            alias Price = Money
            @deprecated("Gone.") model Old {}
            """,
            // SwiftPM needs a Swift file, and this is what people put there.
            "Sources/Models/Models.swift": "public enum Models {}",
            "Sources/Catalog/a.snow": """
            import Models
            model Entry { ...Stamped, kind: Product.Kind = .cake, prices: Page<Price>, old: Old? }
            @tag("type") union Hit { product: Product, page: Page<Int> }
            @mockable
            service Catalog {
                POST /find/<kind=.tea>
                func find(kind: Product.Kind, body: Entry) -> [Hit]

                @pages(items: allItems, page: page)
                GET /products
                func products(@query page: Int = 1) -> Paged<Page<Product>>
            }
            """,
            "main.swift": """
            import Catalog
            import Foundation
            import Models
            import SnowRuntime

            struct Server: Transporter {
                func send(_ request: TransportRequest) async throws -> TransportResponse {
                    print(request.urlRequest.url!.path, String(decoding: request.urlRequest.httpBody!, as: UTF8.self))
                    return TransportResponse(statusCode: 200, data: Data(#"[{"type": "product", "unit_price": "2.5"}]"#.utf8))
                }
            }
            let service = CatalogService(baseUrl: URL(string: "https://example.com")!, transporter: Server())
            let entry = Entry(madeAt: Date(timeIntervalSince1970: 5), prices: Page(allItems: [1.5]))
            print(try await service.find(body: entry) == [.product(Product(unitPrice: 2.5))])
            """,
        ]
        for (access, flags) in [("public", []), ("public", strictImports), ("package", strictImports)] {
            let folder = try ScratchFolder(
                files.merging(["snow.json": #"{"access": "\#(access)"}"#, "Package.swift": ""]) { $1 })
            let result = try SwiftCompiler.run(modules: ["Base", "Models", "Catalog"], in: folder, flags: flags)
            XCTAssertEqual(
                result.output,
                """
                /find/tea {"kind":"cake","level":"high","made_at":5,"prices":{"all_items":["1.5"],"order":"up"},"tags":[]}
                true

                """, result.transcript)
        }
    }

    func testModulesAndExternTypesWhoseNamesAreTaken() throws {
        func money(_ name: String) -> String {
            "public struct Money: Codable, Hashable, Sendable { public var \(name) = 1; public init() {} }\n"
        }
        let folder = try ScratchFolder([
            "Package.swift": "", "snow.json": #"{"access": "public"}"#,
            "Sources/Calendar/a.snow": "model Event { id: Int }",
            "Sources/Auth/a.snow": "extern Money\nextern UInt8\nmodel User {}",
            "Sources/Auth/Auth.swift": money("shared") + "public final class Auth {}",
            "Sources/Feature/Own.swift": money("own"),
            "Sources/Feature/a.snow": """
            import Auth
            import Calendar
            extern Money
            model All { own: Money, shared: Auth.Money, user: User?, event: Event?, date: Date?, byte: UInt8? }
            """,
            "main.swift": "import Auth\nimport Feature\nlet all = All(own: .init(), shared: .init())\n"
                + "print(all.own.own, all.shared.shared)",
        ])
        let result = try SwiftCompiler.run(modules: ["Calendar", "Auth", "Feature"], in: folder, flags: strictImports)
        XCTAssertEqual(result.output, "1 1\n", result.transcript)
    }

    func testNamesThatHideOneAnother() throws {
        let folder = try ScratchFolder([
            "Package.swift": "", "snow.json": #"{"access": "public"}"#,
            "Sources/User/a.snow": "model User { id: Int }\nmodel Role { name: String }",
            "Sources/One/a.snow": "enum Status { one }\nmodel Date { day: Int }\nmodel Error {}\nmodel Type {}",
            "Sources/Two/a.snow": "enum Status { two }\nmodel Task {}\nmodel Result {}\nmodel String {}",
            "Sources/Feature/a.snow": """
            import One
            import Two
            import User
            enum Status { own }
            model All {
                a: Status = .own, b: One.Status = .one, c: Two.Status = .two, user: User?, role: Role?
                date: Date?, instant: Snow.Date?, error: Error?, task: Task?, result: Result?, type: Type?
                string: String?, text: Snow.String?
            }
            @mockable service Feature { GET /a func a(@query b: One.Status = .one) -> Result }
            """,
            "main.swift": "import Feature\nprint(All().a, All().b, All().c)",
        ])
        let result = try SwiftCompiler.run(modules: ["User", "One", "Two", "Feature"], in: folder)
        XCTAssertEqual(result.output, "own one two\n", result.transcript)
    }
}
