import Foundation

/// One of the third-party servers in `Tests/Servers`, on loopback. It stops with its last reference.
package final class ServerProcess: @unchecked Sendable {
    /// Holds the certificates (`ca.pem`, `good.der`, `good.pin` and so on), the log, and nginx's `files`.
    package let folder: ScratchFolder
    private let process = Process()
    private let input = Pipe()
    private let output = Pipe()
    private let exited = DispatchSemaphore(value: 0)
    private var addresses: [String: String] = [:]

    package static func nginx(tools: String) throws -> ServerProcess {
        try ServerProcess(tools: tools, script: "nginx_server.py", arguments: ["\(tools)/nginx/nginx"])
    }

    package static func webSockets(tools: String) throws -> ServerProcess {
        try ServerProcess(tools: tools, script: "socket_server.py", arguments: [])
    }

    package static func django(tools: String) throws -> ServerProcess {
        try ServerProcess(tools: tools, script: "django_server.py", arguments: [])
    }

    package static func fastAPI(tools: String) throws -> ServerProcess {
        try ServerProcess(tools: tools, script: "fastapi_server.py", arguments: [])
    }

    /// Once it has stopped, its folder holds `traffic.har`.
    package static func proxy(tools: String, before server: ServerProcess) throws -> ServerProcess {
        try ServerProcess(
            tools: tools, script: "proxy_server.py",
            arguments: ["\(tools)/proxy/bin/mitmdump", server.url("plain").absoluteString])
    }

    private init(tools: String, script: String, arguments: [String]) throws {
        folder = try ScratchFolder(["access.log": ""])
        process.executableURL = URL(fileURLWithPath: "\(tools)/python/bin/python")
        process.arguments = ["\(Project.root)/Tests/Servers/\(script)"] + arguments + [folder.path]
        process.standardInput = input
        process.standardOutput = output
        process.terminationHandler = { [exited] _ in exited.signal() }
        try process.run()
        try readAddresses()
    }

    deinit {
        try? input.fileHandleForWriting.close()
        if process.isRunning { exited.wait() }
    }

    /// An address on the server that shows the certificate `name`, or on the one called "plain".
    package func url(_ name: String, _ path: String = "") -> URL { URL(string: addresses[name]! + path)! }

    package func file(_ name: String) throws -> Data {
        try Data(contentsOf: URL(fileURLWithPath: folder.path(of: name)))
    }

    /// The lines of the log, once `line` is among them.
    package func log(through line: String) async throws -> [String] {
        for _ in 0..<6000 {
            let lines: [String] = try folder.read("access.log").components(separatedBy: "\n")
            if lines.contains(line) { return lines.dropLast() }
            try await Task.sleep(nanoseconds: 10_000_000)
        }
        throw SetupFailure("the server never logged '\(line)': \(try folder.read("access.log"))")
    }

    /// Kills nginx without warning, and returns when it listens again on the same ports.
    package func restart() throws {
        try input.fileHandleForWriting.write(contentsOf: Data("restart\n".utf8))
        try readAddresses()
    }

    private func readAddresses() throws {
        var line = Data()
        while line.last != 10 {
            let more: Data = output.fileHandleForReading.availableData
            if more.isEmpty { throw SetupFailure("the server did not start; has Tests/install-tools run?") }
            line += more
        }
        addresses = try JSONDecoder().decode([String: String].self, from: line)
    }
}
