// Usage: App WORK[,WORK...] REPLY_FILE ROUNDS. Prints the median seconds of each work, which take turns, as JSON.
import Foundation
import SnowRuntime

/// Answers from memory, so that a call costs only Snow's own work.
struct CannedTransporter: Transporter {
    let reply: Data

    func send(_ request: TransportRequest) async throws -> TransportResponse {
        TransportResponse(statusCode: 200, data: reply)
    }
}

typealias Work = () async throws -> Any

func prepare(_ name: String, reply: Data) async throws -> Work {
    let (url, transporter) = (URL(string: "https://api.test")!, CannedTransporter(reply: reply))
    let hub = HubService(baseUrl: url, transporter: transporter)
    let shapes = ShapesService(baseUrl: url, transporter: transporter)
    switch name {
    case "decode": return { try await hub.list() }
    case "decode by hand": return { try HandWritten.decode(reply) }
    case "decode with JSONDecoder": return { try JSONDecoder().decode([Issue].self, from: reply) }
    case "encode":
        let issues: [Issue] = try await hub.list()
        return { try await hub.save(body: issues) }
    case "encode by hand":
        let issues: [HandWritten.Issue] = try HandWritten.decode(reply)
        return { try HandWritten.encode(issues) }
    case "compare":
        let (issues, again) = (try await hub.list(), try await hub.list())
        return { issues == again }
    case "any": return { try await shapes.any() }
    case "cases": return { try await shapes.cases() }
    default: fatalError("no such work: \(name)")
    }
}

let reply = try Data(contentsOf: URL(fileURLWithPath: CommandLine.arguments[2]))
var works: [(name: String, run: Work)] = []
for name in CommandLine.arguments[1].components(separatedBy: ",") {
    works.append((name, try await prepare(name, reply: reply)))
}
var seconds: [String: [Double]] = [:]
for _ in 0..<Int(CommandLine.arguments[3])! {
    for work in works {
        let start: UInt64 = DispatchTime.now().uptimeNanoseconds
        _ = try await work.run()
        seconds[work.name, default: []].append(Double(DispatchTime.now().uptimeNanoseconds - start) / 1e9)
    }
}
let medians: [String: Double] = seconds.mapValues { $0.sorted()[$0.count / 2] }
print(String(decoding: try JSONEncoder().encode(medians), as: UTF8.self))
