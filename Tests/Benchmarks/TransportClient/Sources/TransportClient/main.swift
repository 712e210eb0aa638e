// Usage: TransportClient BASE_URL snow|urlsession CALLS AT_ONCE   prints requests a second
//        TransportClient BASE_URL download|events|pages NAME      prints the bytes, events or items received
//        TransportClient BASE_URL upload FILE
import Foundation
import SnowRuntime

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

func rate(calls: Int, atOnce lanes: Int, _ call: @escaping @Sendable () async throws -> Bool) async throws -> Double {
    func run(_ count: Int) async throws {
        try await withThrowingTaskGroup(of: Void.self) { group in
            for _ in 0..<lanes {
                group.addTask {
                    for _ in 0..<count / lanes { guard try await call() else { fatalError("a wrong reply") } }
                }
            }
            try await group.waitForAll()
        }
    }
    try await run(320)
    let elapsed: Duration = try await ContinuousClock().measure { try await run(calls) }
    return Double(calls / lanes * lanes) / (elapsed / .seconds(1))
}

/// Takes a few hundred events a second from a server that could send a million.
func readSlowly(_ events: EventStream<Post>) async throws -> Int {
    var count = 0
    for try await _ in events.prefix(1500) {
        count += 1
        try await Task.sleep(for: .milliseconds(2))
    }
    return count
}

let arguments: [String] = CommandLine.arguments
guard arguments.count >= 4, let base = URL(string: arguments[1]) else { fatalError("see the usage in main.swift") }
let service = BenchService(baseUrl: base)
let calls: Int = Int(arguments[3]) ?? 0
let lanes: Int = Int(arguments[arguments.count - 1]) ?? 1

switch arguments[2] {
case "snow":
    print(try await rate(calls: calls, atOnce: lanes) { [service] in try await service.getPost(id: 7).id == 7 })
case "urlsession":
    // Bare: one ready URL, no decoding, and as many connections as there are lanes.
    let configuration = URLSessionConfiguration.default
    configuration.urlCache = nil
    configuration.httpMaximumConnectionsPerHost = lanes
    let session = URLSession(configuration: configuration)
    let url: URL = base.appendingPathComponent("post/7")
    print(try await rate(calls: calls, atOnce: lanes) { try await session.data(from: url).0.first == 123 })
case "download": print(try await service.download(name: arguments[3]).size)
case "events": print(try await readSlowly(service.events(name: arguments[3])))
case "pages":
    var count = 0
    for try await _ in try await service.posts(name: arguments[3]).allItems { count += 1 }
    print(count)
case "upload": try await service.upload(file: Upload(file: URL(fileURLWithPath: arguments[3])))
default: fatalError("see the usage in main.swift")
}
