// swift-tools-version: 6.2
import PackageDescription

let package = Package(
    name: "Blog",
    platforms: [.macOS(.v11)],
    // The name keeps this working whatever the checkout's folder is called.
    dependencies: [.package(name: "Snow", path: "../..")],
    targets: [
        .executableTarget(
            name: "BlogDemo",
            dependencies: [.product(name: "SnowRuntime", package: "Snow")],
            plugins: [.plugin(name: "SnowPlugin", package: "Snow")])
    ]
)
