// swift-tools-version: 6.2
import PackageDescription

let package = Package(
    name: "TransportClient",
    platforms: [.macOS(.v13)],
    dependencies: [.package(name: "Snow", path: "../../..")],
    targets: [
        .executableTarget(
            name: "TransportClient", dependencies: [.product(name: "SnowRuntime", package: "Snow")],
            plugins: [.plugin(name: "SnowPlugin", package: "Snow")])
    ]
)
