// swift-tools-version: 6.2
import PackageDescription

let package = Package(
    name: "Snow",
    platforms: [.iOS(.v14), .macOS(.v11), .tvOS(.v14), .watchOS(.v7), .visionOS(.v1)],
    products: [
        .executable(name: "snow", targets: ["snow"]),
        .library(name: "SnowRuntime", targets: ["SnowRuntime"]),
        .library(name: "SnowTesting", targets: ["SnowTesting"]),
        .plugin(name: "SnowPlugin", targets: ["SnowPlugin"]),
        .plugin(name: "SnowLintPlugin", targets: ["SnowLintPlugin"]),
        .plugin(name: "SnowFormatPlugin", targets: ["SnowFormatPlugin"]),
        .plugin(name: "SnowGeneratePlugin", targets: ["SnowGeneratePlugin"]),
        .plugin(name: "SnowSyncPlugin", targets: ["SnowSyncPlugin"]),
    ],
    targets: [
        // The compiler. It imports no Foundation, which would take longer to load than a run does.
        .target(name: "SnowSyntax"),
        .target(name: "SnowJSON", dependencies: ["SnowSyntax"]),
        .target(name: "SnowSemantics", dependencies: ["SnowSyntax"]),
        .target(name: "SnowSwiftBackend", dependencies: ["SnowSyntax", "SnowSemantics"]),
        .target(name: "SnowDriver", dependencies: ["SnowSyntax", "SnowJSON", "SnowSemantics", "SnowSwiftBackend"]),
        .executableTarget(name: "snow-generate", dependencies: ["SnowDriver"]),

        // The tools that only the command line links.
        .target(name: "SnowAnalysis", dependencies: ["SnowSyntax", "SnowSemantics"]),
        .target(name: "SnowWorkspace", dependencies: ["SnowSyntax", "SnowSemantics", "SnowDriver"]),
        .target(name: "SnowFormat", dependencies: ["SnowSyntax", "SnowAnalysis"]),
        .target(name: "SnowLint", dependencies: ["SnowSyntax", "SnowSemantics", "SnowAnalysis"]),
        .target(name: "SnowDiff", dependencies: ["SnowSyntax", "SnowJSON", "SnowSemantics", "SnowAnalysis"]),
        .target(name: "SnowReport", dependencies: ["SnowSyntax", "SnowJSON", "SnowDriver"]),
        .target(name: "SnowYAML", dependencies: ["SnowSyntax", "SnowJSON"]),
        .target(
            name: "SnowOpenAPI",
            dependencies: ["SnowSyntax", "SnowJSON", "SnowYAML", "SnowSemantics", "SnowAnalysis", "SnowFormat"]),
        .target(
            name: "SnowSync",
            dependencies: [
                "SnowSyntax", "SnowJSON", "SnowSemantics", "SnowDriver", "SnowAnalysis", "SnowWorkspace", "SnowFormat",
                "SnowOpenAPI",
            ]),
        .target(
            name: "SnowTraffic",
            dependencies: [
                "SnowSyntax", "SnowJSON", "SnowSemantics", "SnowDriver", "SnowAnalysis", "SnowFormat", "SnowLint",
                "SnowOpenAPI",
            ]),
        .target(
            name: "SnowLanguageServer",
            dependencies: [
                "SnowSyntax", "SnowJSON", "SnowSemantics", "SnowSwiftBackend", "SnowDriver", "SnowAnalysis",
                "SnowWorkspace", "SnowFormat", "SnowLint",
            ]),
        .executableTarget(
            name: "snow",
            dependencies: [
                "SnowSyntax", "SnowJSON", "SnowSemantics", "SnowDriver", "SnowAnalysis", "SnowWorkspace", "SnowFormat",
                "SnowLint", "SnowDiff", "SnowReport", "SnowOpenAPI", "SnowSync", "SnowTraffic", "SnowLanguageServer",
            ]),

        .plugin(
            name: "SnowPlugin", capability: .buildTool(), dependencies: ["snow-generate"], path: "Sources/SnowPlugin"),
        .plugin(
            name: "SnowLintPlugin",
            capability: .command(intent: .custom(verb: "snow-lint", description: "Check the package's .snow specs")),
            dependencies: ["snow"], path: "Sources/SnowLintPlugin"),
        .plugin(
            name: "SnowFormatPlugin",
            capability: .command(
                intent: .custom(verb: "snow-format", description: "Format the package's .snow specs"),
                permissions: [.writeToPackageDirectory(reason: "Rewrites the .snow specs")]),
            dependencies: ["snow"], path: "Sources/SnowFormatPlugin"),
        .plugin(
            name: "SnowGeneratePlugin",
            capability: .command(
                intent: .custom(verb: "snow-generate", description: "Write the Swift for the package's .snow specs"),
                permissions: [.writeToPackageDirectory(reason: "Writes the generated Swift beside the specs")]),
            dependencies: ["snow"], path: "Sources/SnowGeneratePlugin"),
        .plugin(
            name: "SnowSyncPlugin",
            capability: .command(
                intent: .custom(verb: "snow-sync", description: "Bring OpenAPI changes into the package's .snow specs"),
                permissions: [.writeToPackageDirectory(reason: "Edits the .snow specs and their record")]),
            dependencies: ["snow"], path: "Sources/SnowSyncPlugin"),

        // What generated code links. It shares no target with the compiler.
        .target(name: "SnowCurlShim"),
        .target(
            name: "SnowRuntime",
            dependencies: [.target(name: "SnowCurlShim", condition: .when(platforms: [.linux]))]),
        .target(name: "SnowTesting", dependencies: ["SnowRuntime"]),

        .target(name: "TestSupport", path: "Tests/TestSupport"),
        .target(name: "TestServer", path: "Tests/TestServer"),
        .target(
            name: "SpecSupport", dependencies: ["SnowSyntax", "SnowSemantics", "TestSupport", "SnowDriver"],
            path: "Tests/SpecSupport"
        ),
        .testTarget(
            name: "SnowCompilerTests",
            dependencies: [
                "SnowSyntax", "SnowSemantics", "SnowDriver", "SnowAnalysis", "SnowWorkspace", "SnowReport",
                "TestSupport", "SpecSupport",
            ]),
        .testTarget(
            name: "SnowFormatTests",
            dependencies: ["SnowSyntax", "SnowSemantics", "SnowFormat", "TestSupport", "SpecSupport"]),
        .testTarget(
            name: "SnowLintTests",
            dependencies: [
                "SnowSyntax", "SnowSemantics", "SnowDriver", "SnowAnalysis", "SnowFormat", "SnowLint", "SnowDiff",
                "TestSupport",
                "SpecSupport",
            ]),
        .testTarget(
            name: "SnowDiffTests",
            dependencies: ["SnowSyntax", "SnowSemantics", "SnowFormat", "SnowDiff", "TestSupport", "SpecSupport"]),
        .testTarget(
            name: "SnowOpenAPITests",
            dependencies: [
                "SnowSyntax", "SnowJSON", "SnowYAML", "SnowSemantics", "SnowDiff", "SnowOpenAPI", "TestSupport",
                "SpecSupport",
            ]),
        .testTarget(
            name: "SnowSyncTests",
            dependencies: [
                "SnowSyntax", "SnowJSON", "SnowSemantics", "SnowDriver", "SnowAnalysis", "SnowFormat", "SnowOpenAPI",
                "SnowSync", "TestSupport", "SpecSupport",
            ]),
        .testTarget(
            name: "SnowTrafficTests",
            dependencies: [
                "SnowSyntax", "SnowJSON", "SnowSemantics", "SnowDriver", "SnowLint", "SnowTraffic", "TestSupport",
                "SpecSupport",
            ]),
        .testTarget(
            name: "SnowLanguageServerTests",
            dependencies: ["SnowSyntax", "SnowJSON", "SnowSemantics", "SnowLanguageServer", "TestSupport"]),
        .testTarget(
            name: "SnowEveryConstructTests",
            dependencies: [
                "SnowSyntax", "SnowSemantics", "SnowSwiftBackend", "SnowDriver", "SnowWorkspace", "SnowDiff",
                "SnowOpenAPI", "TestSupport", "SpecSupport",
            ], exclude: ["Golden"]),
        .testTarget(
            name: "SnowBuildTests",
            dependencies: [
                "SnowSyntax", "SnowJSON", "SnowSemantics", "SnowDriver", "SnowReport", "SnowTraffic", "snow",
                "SnowRuntime",
                "SnowTesting", "TestSupport",
                "SpecSupport",
            ],
            exclude: ["Fixtures"]),
        .testTarget(
            name: "SnowRuntimeTests", dependencies: ["SnowRuntime", "SnowTesting", "TestServer", "TestSupport"]),
        .testTarget(name: "SnowTransportTests", dependencies: ["SnowRuntime", "TestServer", "TestSupport"]),
        .testTarget(
            name: "SnowClientTests", dependencies: ["SnowRuntime", "SnowTesting", "TestServer", "TestSupport"],
            plugins: ["SnowPlugin"]),
        .testTarget(
            name: "SnowReleaseTests",
            dependencies: [
                "SnowSyntax", "SnowDiff", "SnowOpenAPI", "SnowRuntime", "SnowTesting", "TestServer", "TestSupport",
                "SpecSupport",
            ], exclude: ["Release1.0/API.snow", "Release1.0/export.json"]),
    ]
)
