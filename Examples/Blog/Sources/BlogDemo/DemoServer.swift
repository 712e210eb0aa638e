import Foundation
import SnowRuntime

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Stands in for the network, so that the example runs anywhere, and prints what the client sends.
struct DemoServer: Transporter {
    private static let hello = #"{"id": 1, "title": "Hello", "status": "live", "published_at": "2020-02-11T09:30:00Z"}"#

    func send(_ request: TransportRequest) async throws -> TransportResponse {
        let method = request.urlRequest.httpMethod ?? "GET"
        let url = request.urlRequest.url
        let body = try request.body.map { " " + String(decoding: try $0.read(), as: UTF8.self) }
        print("> \(method) \(url?.absoluteString ?? "")\(body ?? "")")

        let (status, json): (Int, String) =
            switch (method, url?.path) {
            case ("GET", "/v1/posts"): (200, "[\(Self.hello)]")
            case ("GET", "/v1/posts/1"): (200, Self.hello)
            case ("POST", "/v1/posts"): (201, #"{"id": 2, "title": "Snow"}"#)
            default: (404, #"{"message": "no such post"}"#)
            }
        return TransportResponse(
            statusCode: status, headers: ["Content-Type": "application/json"], data: Data(json.utf8))
    }
}
