import Foundation
import TestSupport
import XCTest

/// The plugin through a real `swift build`. A first build is slow, so one package goes through a user's whole day.
final class PluginTests: XCTestCase {
    private static let blog = "service Blog {\n    GET /posts/<id=3>\n    func getPost(id: Int) -> Post\n}\n"

    private func makePackage() throws -> ScratchFolder {
        let folder = try ScratchFolder([
            "My App/Sources/App/v1/API.snow": "model Post { id: Int, title: String }",
            "My App/Sources/App/v2 é/API.snow": Self.blog,
            "My App/Sources/App/Extra.snow": "model Extra {}",
            "My App/Sources/App/main.swift": """
            import Foundation
            import Money
            import Shop
            import SnowRuntime

            struct Echo: Transporter {
                func send(_ request: TransportRequest) async throws -> TransportResponse {
                    TransportResponse(statusCode: 200, data: Data(#"{"id": 1, "title": "\\#(request.urlRequest.url!)"}"#.utf8))
                }
            }
            print(try await BlogService(baseUrl: URL(string: "https://example.com")!, transporter: Echo()).getPost().title)
            print(Shop.Post(price: Cents(5)).price.value)
            """,
            "My App/Sources/Shop/Shop.snow": "extern Cents\nmodel Post { price: Cents }",
            "My App/Sources/Shop/snow.json": #"{"access": "public", "imports": ["Money"]}"#,
            "My App/Sources/Shop/Shop.swift": "",
            "My App/Sources/Money/Cents.swift": """
            public struct Cents: Codable, Hashable, Sendable {
                public let value: Int
                public init(_ value: Int) { self.value = value }
            }
            """,
        ])
        try folder.write(
            """
            // swift-tools-version: 6.2
            import PackageDescription
            let runtime = Target.Dependency.product(name: "SnowRuntime", package: "Snow")
            let plugin = Target.PluginUsage.plugin(name: "SnowPlugin", package: "Snow")
            let package = Package(
                name: "App", platforms: [.macOS(.v11)], dependencies: [\(try SnowRepository.publish(in: folder))],
                targets: [
                    .executableTarget(name: "App", dependencies: [runtime, "Shop"], plugins: [plugin]),
                    .target(name: "Shop", dependencies: [runtime, "Money"], plugins: [plugin]),
                    .target(name: "Money", plugins: [plugin]),
                ])
            """, to: "My App/Package.swift")
        return folder
    }

    func testAPackageThatDependsOnATagBuildsRunsAndRebuilds() throws {
        let folder = try makePackage()
        func swift(_ arguments: String...) throws -> ProcessResult {
            try swiftPM(arguments, in: folder.path(of: "My App"))
        }

        let first = try swift("run")
        XCTAssertEqual(first.output, "https://example.com/posts/3\n5\n", first.errors)
        XCTAssertFalse(first.errors.contains("warning"), first.errors)

        // SwiftPM plans a second build afresh and relinks the tool, so the tool runs again. It must change no file.
        let second = try swift("build").transcript
        XCTAssertFalse(second.contains("Compiling App") || second.contains("Compiling Shop"), second)
        let unchanged = try swift("build").transcript
        XCTAssertTrue(unchanged.hasPrefix("exit 0"), unchanged)
        XCTAssertFalse(unchanged.contains("Snow specs") || unchanged.contains("Linking"), unchanged)

        try folder.write(
            Self.blog.replacingOccurrences(of: "=3", with: #"="abc""#), to: "My App/Sources/App/v2 é/API.snow")
        let wrong = try swift("build")
        XCTAssertNotEqual(wrong.status, 0)
        let line = "/My App/Sources/App/v2 é/API.snow:2:20: error: cannot convert value of type 'String' to 'Int'"
        XCTAssertTrue(wrong.transcript.contains(line), wrong.transcript)
        XCTAssertFalse(wrong.transcript.contains(".swift:"), wrong.transcript)

        try folder.write(Self.blog.replacingOccurrences(of: "=3", with: "=4"), to: "My App/Sources/App/v2 é/API.snow")
        try folder.remove("My App/Sources/App/Extra.snow")
        try folder.write(
            "// This would be a redeclaration if the deleted spec's code had stayed.\nstruct Extra {}",
            to: "My App/Sources/App/Extra.swift")
        let edited = try swift("run")
        XCTAssertEqual(edited.output, "https://example.com/posts/4\n5\n", edited.errors)
        XCTAssertFalse(edited.errors.contains("Compiling Shop"), edited.errors)
    }

    func testTheSwiftBuildSystemBuildsItToo() throws {
        let folder = try makePackage()
        let result = try swiftPM(["run", "--build-system", "swiftbuild"], in: folder.path(of: "My App"))
        XCTAssertTrue(result.output.hasSuffix("https://example.com/posts/3\n5\n"), result.transcript)
    }
}
