import Foundation
import TestSupport
import XCTest

/// Imports through a real `swift build`, with the shared module in another package.
final class ModulePluginTests: XCTestCase {
    private let product = "Shared/Sources/Models/a.snow"

    private func makePackages() throws -> ScratchFolder {
        let folder = try ScratchFolder([
            product: "model Product { id: Int = 1 }", "Shared/snow.json": #"{"access": "public"}"#,
            "Shared/Sources/Models/Empty.swift": "", "App/snow.json": #"{"access": "package"}"#,
            "App/Sources/Cart/a.snow": "import Models\nmodel Line { ...Product }", "App/Sources/Cart/Empty.swift": "",
            "App/Sources/Catalog/a.snow": "import Models\nmodel Shelf { products: [Product] = [] }",
            "App/Sources/Catalog/Empty.swift": "",
            "App/Sources/App/main.swift": "import Cart\nimport Catalog\nprint(Line(), Shelf())",
        ])
        let snow = try SnowRepository.publish(in: folder)
        let start = """
            // swift-tools-version: 6.2
            import PackageDescription
            let runtime = Target.Dependency.product(name: "SnowRuntime", package: "Snow")
            let plugin = Target.PluginUsage.plugin(name: "SnowPlugin", package: "Snow")

            """
        try folder.write(
            start + """
                let package = Package(
                    name: "Shared", platforms: [.macOS(.v11)], products: [.library(name: "Kit", targets: ["Models"])],
                    dependencies: [\(snow)], targets: [.target(name: "Models", dependencies: [runtime], plugins: [plugin])])
                """, to: "Shared/Package.swift")
        try folder.write(
            start + """
                let kit = Target.Dependency.product(name: "Kit", package: "Shared")
                let package = Package(
                    name: "App", platforms: [.macOS(.v11)], dependencies: [\(snow), .package(path: "../Shared")],
                    targets: [
                        .target(name: "Cart", dependencies: [runtime, kit], plugins: [plugin]),
                        .target(name: "Catalog", dependencies: [runtime, kit], plugins: [plugin]),
                        .executableTarget(name: "App", dependencies: ["Cart", "Catalog"]),
                    ])
                """, to: "App/Package.swift")
        return folder
    }

    func testEditsReachImportersAndNoOthers() throws {
        let folder = try makePackages()
        func run() throws -> ProcessResult { try swiftPM(["run"], in: folder.path(of: "App")) }

        let first = try run()
        XCTAssertEqual(first.output, "Line(id: 1) Shelf(products: [])\n", first.errors)
        XCTAssertFalse(first.errors.contains("warning"), first.errors)

        try folder.write("model Product { id: Int = 1, count: Int = 2 }", to: product)
        XCTAssertEqual(try run().output, "Line(id: 1, count: 2) Shelf(products: [])\n")

        try folder.write("import Models\nmodel Shelf { best: Product? }", to: "App/Sources/Catalog/a.snow")
        let edited = try run()
        XCTAssertEqual(edited.output, "Line(id: 1, count: 2) Shelf(best: nil)\n", edited.errors)
        XCTAssert(edited.errors.contains("Snow specs of Catalog"), edited.errors)
        XCTAssertFalse(
            edited.errors.contains("specs of Cart") || edited.errors.contains("Compiling Cart"), edited.errors)

        try folder.write("import Cart\nmodel Shelf { line: Line? }", to: "App/Sources/Catalog/a.snow")
        let cure = "a.snow:1:8: error: cannot find the module 'Cart': add it to the dependencies of 'Catalog'"
        let wrong = try run()
        XCTAssert(wrong.transcript.contains(cure), wrong.transcript)
    }
}
