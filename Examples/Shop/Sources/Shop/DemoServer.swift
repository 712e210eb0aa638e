import Foundation
import SnowRuntime

/// Stands in for the network, so that the example runs anywhere.
struct DemoServer: Transporter {
    func send(_ request: TransportRequest) async throws -> TransportResponse {
        let reply =
            request.urlRequest.url?.path == "/orders"
            ? #"{"id": 1, "total": "4.25"}"# : #"{"items": [{"id": 7, "name": "Tea", "unit_price": "4.25"}]}"#
        return TransportResponse(statusCode: 200, data: Data(reply.utf8))
    }
}
