import Foundation
import SnowRuntime
import TestSupport
import XCTest

/// The checks that the tests of streams, downloads, sockets and pins share.
class LiveTestCase: XCTestCase {
    func tools() throws -> String {
        guard let tools = Project.tools else { throw XCTSkip("needs the servers that Tests/run installs") }
        return tools
    }

    func transporter(trusting server: ServerProcess) throws -> any Transporter {
        #if os(Linux)
        CurlTransporter(trustedRoots: [try server.file("ca.pem")])
        #else
        URLSessionTransporter(trustedRoots: [try server.file("ca.pem")])
        #endif
    }

    func all<Events: AsyncSequence>(_ events: Events) async throws -> [Events.Element] {
        try await events.reduce(into: []) { $0.append($1) }
    }

    func failure<Value>(file: StaticString = #filePath, line: UInt = #line, _ work: () async throws -> Value)
        async throws -> SnowError
    {
        var thrown: SnowError?
        do { _ = try await work() } catch let error as SnowError { thrown = error }
        return try XCTUnwrap(thrown, "nothing was thrown", file: file, line: line)
    }
}

struct PassingTransporter: WrappingTransporter {
    let wrapped: any Transporter

    func send(_ request: TransportRequest) async throws -> TransportResponse { try await wrapped.send(request) }
}
