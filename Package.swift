// swift-tools-version: 6.2
import PackageDescription

let package = Package(
    name: "Snow",
    platforms: [.iOS(.v14), .macOS(.v11), .tvOS(.v14), .watchOS(.v7), .visionOS(.v1)],
    products: [
        .library(name: "SnowRuntime", targets: ["SnowRuntime"]),
        .library(name: "SnowTesting", targets: ["SnowTesting"]),
    ],
    targets: [
        // The compiler. It imports no Foundation, which would cost more to load than a run takes.
        .target(name: "SnowSyntax"),

        // What generated code links. It shares no target with the compiler.
        .target(name: "SnowCurlShim"),
        .target(
            name: "SnowRuntime",
            dependencies: [.target(name: "SnowCurlShim", condition: .when(platforms: [.linux]))]),
        .target(name: "SnowTesting", dependencies: ["SnowRuntime"]),

        .target(name: "TestSupport", path: "Tests/TestSupport"),
        .target(name: "TestServer", path: "Tests/TestServer"),
        .testTarget(
            name: "SnowRuntimeTests", dependencies: ["SnowRuntime", "SnowTesting", "TestServer", "TestSupport"]),
        .testTarget(name: "SnowTransportTests", dependencies: ["SnowRuntime", "TestServer", "TestSupport"]),
    ]
)
