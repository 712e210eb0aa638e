// swift-tools-version: 6.2
import PackageDescription

let runtime = Target.Dependency.product(name: "SnowRuntime", package: "Snow")
let plugin = Target.PluginUsage.plugin(name: "SnowPlugin", package: "Snow")

let package = Package(
    name: "Shop",
    platforms: [.macOS(.v11)],
    dependencies: [.package(name: "Snow", path: "../..")],
    targets: [
        .target(name: "Models", dependencies: [runtime], plugins: [plugin]),
        .target(name: "Catalog", dependencies: [runtime, "Models"], plugins: [plugin]),
        .target(
            name: "Checkout", dependencies: [runtime, "Models"], swiftSettings: [.defaultIsolation(MainActor.self)],
            plugins: [plugin]),
        .executableTarget(name: "Shop", dependencies: [runtime, "Models", "Catalog", "Checkout"]),
        .testTarget(
            name: "ShopTests",
            dependencies: [runtime, "Models", "Catalog", "Checkout", .product(name: "SnowTesting", package: "Snow")]),
    ]
)
