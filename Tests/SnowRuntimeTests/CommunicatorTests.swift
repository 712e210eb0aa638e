import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import TestSupport
import XCTest

private struct Pong: Codable, Equatable {
    let ok: Bool
}

private struct Ping: Endpoint {
    typealias ResponseType = Pong
    let baseURL: URL
    let path = "/ping"
    let method = HTTPMethod.get
}

private struct Plain: Endpoint {
    let baseURL: URL
    var path = "/"
    var method = HTTPMethod.get
    var queryItems: [URLQueryItem] = []
    var headers: [String: String] = [:]
}

/// Neither it nor its result is `Sendable`.
private final class Custom: Endpoint {
    final class Lines {
        var all: [String] = []
    }

    struct Refusal: Error {}

    let baseURL: URL
    let path = "lines"
    let method = HTTPMethod.post
    let queryItems = [QueryItem(key: "n", value: [1, 2])]
    var body: String?

    init(baseURL: URL, body: String?) {
        self.baseURL = baseURL
        self.body = body
    }

    func pack() throws -> Data? {
        guard let body else { throw Refusal() }
        return Data(body.utf8)
    }

    func unpack(data: Data) throws -> Lines {
        guard !data.isEmpty else { throw Refusal() }
        let lines = Lines()
        lines.all = String(decoding: data, as: UTF8.self).components(separatedBy: "\n")
        return lines
    }
}

private struct Signing: WrappingTransporter {
    let wrapped: any Transporter

    func send(_ request: TransportRequest) async throws -> TransportResponse {
        var request = request
        request.urlRequest.setValue("\(request.body?.length ?? 0)", forHTTPHeaderField: "X-Signature")
        return try await wrapped.send(request)
    }
}

private struct Authorizing: CallbackTransporter {
    let base: any Transporter

    func send(
        _ request: URLRequest, completionHandler: @escaping @Sendable (Result<TransportationResult, any Error>) -> Void
    ) -> any Request {
        var request = request
        request.addValue("Basic abc", forHTTPHeaderField: "Authorization")
        return base.send(request, completionHandler: completionHandler)
    }
}

final class CommunicatorTests: XCTestCase {
    func testDefaults() async throws {
        let server = try TestServer(.json(#"{"ok":true}"#, status: 201, headers: ["X-Id": "7"]))
        let response = try await Communicator().performRequest(to: Ping(baseURL: server.url("/v1/")))
        XCTAssertEqual(response.body, Pong(ok: true))
        XCTAssertEqual(response.code, 201)
        XCTAssertEqual(response.headers["x-id"], "7")
        XCTAssertEqual(server.requests.map(\.target), ["/v1/ping"])
    }

    func testPathQueryAndHeaders() async throws {
        let server = try TestServer(.status(204))
        let endpoint = Plain(
            baseURL: server.url("/v1?k=1"), path: "a b/é?#%2F/", method: .delete,
            queryItems: [URLQueryItem(name: "q", value: "a+b&"), URLQueryItem(name: "flag", value: nil)],
            headers: ["X-A": "1"])
        try await Communicator().performRequest(to: endpoint)
        XCTAssertEqual(server.requests[0].target, "/v1/a%20b/%C3%A9%3F%23%2F/?k=1&q=a%2Bb%26&flag")
        XCTAssertEqual(server.requests[0].method, "DELETE")
        XCTAssertEqual(server.requests[0]["X-A"], "1")
    }

    func testInvalidEndpointsSendNothing() async throws {
        let server = try TestServer(.status(204))
        for endpoint in [
            Plain(baseURL: server.url, path: "/a/../b"), Plain(baseURL: server.url, headers: ["A": "1\r\nB: 2"]),
            Plain(baseURL: server.url, headers: ["A B": "1"]), Plain(baseURL: URL(string: "no-scheme")!),
        ] {
            let error = try await failure(SnowError.self) { try await Communicator().performRequest(to: endpoint) }
            XCTAssertEqual(error.type, .invalidRequest)
            XCTAssertTrue(error.description.hasPrefix("Plain (GET "), error.description)
        }
        XCTAssertEqual(server.connectionCount, 0)
    }

    @MainActor
    func testCustomPackAndUnpack() async throws {
        let server = try TestServer { ServerReply(data: $0.body) }
        let communicator = Communicator()
        let response = try await communicator.performRequest(to: Custom(baseURL: server.url, body: "[a\nb"))
        XCTAssertEqual(response.body.all, ["[a", "b"])
        XCTAssertEqual(server.requests[0].target, "/lines?n=1&n=2")
        XCTAssertEqual(server.requests[0]["Content-Type"], "application/json")

        for (body, type) in [(nil, SnowError.ErrorType.invalidRequest), ("", .failedToMapResponse)] {
            let endpoint = Custom(baseURL: server.url, body: body)
            let error = try await failure(SnowError.self) { try await communicator.performRequest(to: endpoint) }
            XCTAssertEqual(error.type, type)
            XCTAssertTrue(error.details?.underlyingError is Custom.Refusal)
        }
    }

    @MainActor
    func testCompletionHandlerRunsOnTheCallersActor() async throws {
        let server = try TestServer(.status(200, "a"))
        let lines: [String] = try await withCheckedThrowingContinuation { continuation in
            Communicator().performRequest(to: Custom(baseURL: server.url, body: "x")) { result in
                MainActor.assertIsolated()
                continuation.resume(with: result.map(\.body.all))
            }
        }
        XCTAssertEqual(lines, ["a"])
    }

    func testCancellingARequestEndsItsConnection() async throws {
        for transporter in [nil, Authorizing(base: URLSessionTransporter())] {
            let server = try TestServer(.hang)
            let outcomes = Shared<[Result<Int, any Error>]>([])
            let request = Communicator(transporter: transporter).performRequest(to: Ping(baseURL: server.url)) {
                result in
                outcomes.withValue { $0.append(result.map(\.code)) }
            }
            try await server.waitForRequests(1)
            request.cancel()
            try await eventually { !outcomes.value.isEmpty && server.openConnectionCount == 0 }
            XCTAssertEqual(outcomes.value.count, 1)
            XCTAssertThrowsError(try outcomes.value[0].get()) { XCTAssertTrue($0 is CancellationError) }
        }
    }

    func testTransportersWrapEachOther() async throws {
        let server = try TestServer(.redirect(307, to: "/moved"), .status(200, "done"))
        let communicator = Communicator(transporter: Signing(wrapped: Authorizing(base: URLSession.shared)))
        let response = try await communicator.performRequest(to: Custom(baseURL: server.url, body: "four"))
        XCTAssertEqual(response.body.all, ["done"])
        let last = server.requests[1]
        XCTAssertEqual(last["X-Signature"], "4")
        XCTAssertEqual(last["Authorization"], "Basic abc")
        XCTAssertEqual(last.text, "four")
    }

    func testTestTransporter() async throws {
        let json = Data(#"{"ok":false}"#.utf8)
        let transporter = TestTransporter(responses: [
            .success(.init(code: 200, data: json)), .failure(URLError(.timedOut)),
        ])
        transporter.enqueue(.success(.init(code: 404)))
        let communicator = Communicator(transporter: transporter)
        let ping = Ping(baseURL: URL(string: "https://api.test")!)

        let response = try await communicator.performRequest(to: ping)
        XCTAssertEqual(response.body, Pong(ok: false))
        XCTAssertEqual(transporter.responses.count, 2)
        for type in [SnowError.ErrorType.timedOut, .unexpectedResponse, .missingStub] {
            let error = try await failure(SnowError.self) { try await communicator.performRequest(to: ping) }
            XCTAssertEqual(error.type, type)
        }
        XCTAssertEqual(transporter.requests.map(\.urlRequest.url?.path), Array(repeating: "/ping", count: 4))
    }
}
