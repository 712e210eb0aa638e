// swift-tools-version: 6.2
import PackageDescription

let package = Package(
    name: "Profile",
    platforms: [.macOS(.v11)],
    dependencies: [.package(name: "Snow", path: "../..")],
    targets: [
        .executableTarget(
            name: "Profile",
            dependencies: [.product(name: "SnowRuntime", package: "Snow")],
            // As in a new Xcode project.
            swiftSettings: [.defaultIsolation(MainActor.self)],
            plugins: [.plugin(name: "SnowPlugin", package: "Snow")]),
        .testTarget(name: "ProfileTests", dependencies: ["Profile", .product(name: "SnowTesting", package: "Snow")]),
    ]
)
