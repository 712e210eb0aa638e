import TestSupport
import XCTest

/// The commands on a package whose targets import one another.
final class PackageCommandTests: XCTestCase {
    private let (models, catalog, cart) = ("Sources/Models/a.snow", "Sources/Catalog/a.snow", "Sources/Cart/a.snow")

    private func shared(product: String = "name: String", draft: String = "id: Int") -> String {
        "model Product { \(product) }\nmodel Draft { \(draft) }\n"
    }

    private func package(_ changes: [String: String] = [:]) throws -> ScratchFolder {
        let files = [
            "Package.swift": "", "Sources/Models/snow.json": #"{"access": "public"}"#, models: shared(),
            catalog: "import Models\nservice Catalog { GET /products func all() -> [Product] }\n",
            cart: "import Models\nservice Cart { POST /cart func add(body: Draft) }\n", "Sources/Plain/A.swift": "",
        ]
        return try repository(files.merging(changes) { $1 })
    }

    /// Each as its id, its file and what it breaks.
    private func changes(_ arguments: String..., in folder: ScratchFolder) throws -> [String] {
        let command = [Project.snow, "diff", "--against", "HEAD", "--format", "json"] + arguments
        let result = try shell(command, in: folder.path)
        let entries = try JSONReport.entries(in: result)
        XCTAssertEqual(result.status, entries.contains { $0.severity == "error" } ? 1 : 0, result.transcript)
        return entries.map { ([$0.id, $0.path] + ($0.breaks ?? [])).joined(separator: " ") }
    }

    func testARenamedKeyFailsTheFeatureThatReceivesIt() throws {
        let folder = try package()
        try folder.write(shared(product: #"@key("title") name: String"#), to: models)
        XCTAssertEqual(try changes("Sources/Catalog", in: folder), ["key-changed \(models) wire"])
        XCTAssertEqual(try changes("Sources/Cart", in: folder), [])
        XCTAssertEqual(try changes("--package", in: folder), ["key-changed \(models) wire"])
    }

    func testASharedTypeTravelsAsItsUsersSendIt() throws {
        let folder = try package()
        try folder.write(shared(product: "name: String, price: Int"), to: models)
        XCTAssertEqual(try changes("Sources/Catalog", "--only", "wire", in: folder), [])
        XCTAssertEqual(try changes("--package", "--only", "wire", in: folder), [])
        XCTAssertEqual(try changes("Sources/Models", "--only", "wire", in: folder).count, 1)
        try folder.write(shared(draft: "id: Int, count: Int"), to: models)
        XCTAssertEqual(try changes("--package", "--only", "wire", in: folder).count, 1)
    }

    func testMovesBetweenTargetsLeaveTheWireAlone() throws {
        let folder = try package([catalog: "model Own { a: Int }\nservice Catalog { GET /a func a() -> Own }"])
        try folder.write(shared() + "model Own { a: Int }", to: models)
        try folder.write("import Models\nservice Catalog { GET /a func a() -> Own }", to: catalog)
        try folder.write(folder.read(cart), to: "Sources/Basket/a.snow")
        try folder.remove("Sources/Cart")
        XCTAssertEqual(try changes("--package", "--only", "wire", in: folder), [])
        XCTAssertNotEqual(try changes("--package", "--only", "source", in: folder), [])
        try folder.remove("Sources/Basket")
        XCTAssertEqual(
            try changes("--package", "--only", "wire", in: folder), ["endpoint-removed HEAD:\(cart) wire"])
    }

    func testAnImportInPlaceOfAnExternIsNoChange() throws {
        let service = "service Catalog { GET /products func all() -> [Product] }"
        let folder = try package([catalog: "extern Product\n" + service])
        try folder.write("import Models\n" + service, to: catalog)
        XCTAssertEqual(try changes("Sources/Catalog", in: folder), [])
    }

    func testAModuleOutsideTheRepositoryCountsAsUnchanged() throws {
        let folder = try package([".gitignore": "Fetched\n", "snow.json": #"{"modules": {"Far": "Fetched/Far"}}"#])
        try folder.write("model Remote {}", to: "Fetched/Far/a.snow")
        try folder.write(#"{"access": "public"}"#, to: "Fetched/Far/snow.json")
        try folder.write("import Far\nservice Cart { GET /a func a() -> Remote }", to: cart)
        try git("commit", "-qam", "Import", in: folder)
        let result = try folder.runSnow("diff", "--against", "HEAD", "Sources/Cart", exits: 0)
        XCTAssert(result.errors.contains("changes in it are not seen"), result.errors)
    }

    func testLintReportsEachFindingOnceAndKnowsWhatIsReceived() throws {
        let folder = try package([models: shared(product: "a: Int? = 1", draft: "b: Int? = 1")])
        func findings(_ arguments: String...) throws -> [String] {
            let result = try shell([Project.snow, "lint", "--format", "json"] + arguments, in: folder.path)
            return try JSONReport.entries(in: result).map { "\($0.id) \($0.path):\($0.line)" }
        }
        XCTAssertEqual(try findings("--package"), ["defaulted-optional \(models):1"])
        XCTAssertEqual(try findings("Sources/Catalog"), [])
        try folder.write(shared(product: "a: Strng"), to: models)
        XCTAssertEqual(
            try findings("--package").sorted(),
            ["invalid-import \(cart):1", "invalid-import \(catalog):1", "unknown-type \(models):1"])
    }

    func testFixesAndFormattingCoverEveryTargetAndNoOtherPackage() throws {
        let nested = "Nested/Sources/A/a.snow"
        let folder = try package([
            models: "struct Product{}\nmodel Draft{}", "Nested/Package.swift": "", nested: "struct X{}",
            "notes/a.snow": "model Y{}",
        ])
        XCTAssert(
            try folder.runSnow("lint", "--package", "--fix", exits: 0).errors.contains("'notes' are in no target"))
        try folder.runSnow("format", "--package", "--check", exits: 1)
        try folder.runSnow("format", "--package", "Sources/Cart", exits: 0)
        try folder.runSnow("format", "--check", "Sources", exits: 0)
        XCTAssertEqual(try folder.read(models), "model Product {}\n\nmodel Draft {}\n")
        XCTAssertEqual(try folder.read(nested), "struct X{}")
    }

    func testAModuleThatIsNotFoundSaysWhatToDo() throws {
        let folder = try package([catalog: "import Plain", cart: "import Far"])
        let report = try folder.runSnow("lint", "--package", exits: 1).output
        XCTAssert(report.contains("'Plain' has no .snow files to import"), report)
        XCTAssert(report.contains(#"put "modules": {"Far": "FOLDER"} in snow.json"#), report)
        try folder.remove("Package.swift")
        XCTAssert(try folder.runSnow("lint", "--package", exits: 2).errors.contains("needs a Package.swift"))
    }
}
