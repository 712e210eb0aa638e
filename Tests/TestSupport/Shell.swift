import Foundation

/// What a finished process left behind.
package struct ProcessResult: Sendable {
    package let status: Int32
    package let output: String
    package let errors: String

    /// Both streams, for assertion messages.
    package var transcript: String { "exit \(status)\n\(output)\(errors)" }
}

/// Runs a program, found on `PATH` unless it is a path, and waits for it.
///
/// The streams go through files, so that a talkative program cannot block on a full pipe.
@discardableResult
package func shell(
    _ arguments: [String], in directory: String? = nil, input: String = "", environment: [String: String] = [:]
) throws -> ProcessResult {
    let streams = try ScratchFolder(["in": input, "out": "", "err": ""])
    let handles: [FileHandle] = [
        try FileHandle(forReadingFrom: URL(fileURLWithPath: streams.path(of: "in"))),
        try FileHandle(forWritingTo: URL(fileURLWithPath: streams.path(of: "out"))),
        try FileHandle(forWritingTo: URL(fileURLWithPath: streams.path(of: "err"))),
    ]
    defer { for handle in handles { try? handle.close() } }

    let process = Process()
    process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    process.arguments = arguments
    process.currentDirectoryURL = directory.map { URL(fileURLWithPath: $0) }
    process.environment = ProcessInfo.processInfo.environment.merging(environment) { $1 }
    process.standardInput = handles[0]
    process.standardOutput = handles[1]
    process.standardError = handles[2]
    // `waitUntilExit` polls, which adds 50 ms to every short run on Linux.
    let finished = DispatchSemaphore(value: 0)
    process.terminationHandler = { _ in finished.signal() }
    try process.run()
    finished.wait()

    let status = process.terminationReason == .exit ? process.terminationStatus : 128 + process.terminationStatus
    return ProcessResult(status: status, output: try streams.read("out"), errors: try streams.read("err"))
}
