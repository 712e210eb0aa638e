import Foundation
import TestSupport
import XCTest

final class CommandPluginTests: XCTestCase {
    /// One package for all the commands, since SwiftPM builds `snow` afresh for each package.
    func testLintFormatGenerateAndSync() throws {
        let repository = try ScratchFolder()
        defer { withExtendedLifetime(repository) {} }
        let manifest = """
            // swift-tools-version: 6.2
            import PackageDescription
            let package = Package(
                name: "App", platforms: [.macOS(.v11)], dependencies: [\(try SnowRepository.publish(in: repository))],
                targets: [.target(name: "Listed"), .target(name: "Excluded", dependencies: ["Listed"], exclude: ["Specs"]), .target(name: "Plain")])
            """
        // Both targets declare `Post`, which is only valid in separate namespaces.
        let folder = try ScratchFolder([
            "my app/Package.swift": manifest, "my app/Sources/Plain/A.swift": "", "my app/Sources/Listed/A.swift": "",
            "my app/Sources/Excluded/A.swift": "", "my app/Sources/Listed/A.snow": "model Post{}",
            "my app/Sources/Excluded/Specs/B.snow":
                "import Listed\n\nmodel Task {\n    ...Listed.Post\n}\n\nmodel Post {}\n",
            "my app/Sources/Listed/snow.json": #"{"access": "public"}"#,
        ])
        func run(_ arguments: String..., succeeds: Bool, line: UInt = #line) throws -> String {
            let options = [
                "--disable-index-store", "-debug-info-format", "none", "--allow-writing-to-package-directory",
            ]
            let result = try swiftPM(["package"] + options + arguments, in: folder.path(of: "my app"))
            XCTAssertEqual(result.status == 0, succeeds, result.transcript, line: line)
            return result.transcript
        }

        let annotations = try run("snow-lint", "--format", "github", succeeds: true)
        XCTAssert(annotations.contains("::warning file=Sources/Excluded/Specs/B.snow,line=3,"), annotations)
        XCTAssert(try run("snow-lint", "--strict", succeeds: false).contains("[shadowed-type]"))
        _ = try run("snow-lint", "--strict", "--target", "Listed", succeeds: true)

        XCTAssert(try run("snow-format", "--check", succeeds: false).contains("A.snow: not formatted"))
        _ = try run("snow-format", succeeds: true)
        XCTAssertEqual(try folder.read("my app/Sources/Listed/A.snow"), "model Post {}\n")

        _ = try run("snow-generate", "--check", succeeds: false)
        _ = try run("snow-generate", "--target", "Excluded", succeeds: true)
        XCTAssert(try folder.read("my app/Sources/Excluded/Generated/B.snow.swift").contains("struct Post"))
        XCTAssertEqual(try folder.list("my app/Sources/Listed"), ["A.snow", "A.swift", "snow.json"])
        _ = try run("snow-generate", "--check", "--target", "Excluded", succeeds: true)

        let document =
            #"{"openapi": "3.1.0", "components": {"schemas": {"Pet": {"properties": {"a": {"type": "string"}}}}}}"#
        try folder.write(document, to: "my app/api.json")
        XCTAssert(try run("snow-sync", succeeds: false).contains("no target follows a document"))
        _ = try run("snow-sync", "api.json", "--output", "Sources/Plain/API", succeeds: true)
        try folder.write(document.replacingOccurrences(of: "string", with: "integer"), to: "my app/api.json")
        _ = try run("snow-sync", "--check", succeeds: false)
        _ = try run("snow-sync", succeeds: true)
        XCTAssertEqual(try folder.read("my app/Sources/Plain/API/Models.snow"), "model Pet {\n    a: Int?\n}\n")
    }
}
