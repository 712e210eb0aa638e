import Foundation
import SnowRuntime

/// Stands in for the real server, so that the example runs without a network.
actor DemoServer: Transporter {
    private var generation = 0
    private var user = User(name: "demo")

    /// Makes the server refuse the access token that it gave last.
    func revokeAccessToken() { generation += 1 }

    func send(_ request: TransportRequest) async throws -> TransportResponse {
        let body: Data = try request.body?.read() ?? Data()
        let fields: JSON? = try? JSONDecoder().decode(JSON.self, from: body)
        switch request.urlRequest.url?.path {
        case "/v1/sessions" where fields?["password"] == "secret",
            "/v1/sessions/refresh" where fields?["refresh_token"] == "refresh":
            generation += 1
            return try reply(
                200, Session(accessToken: "access-\(generation)", refreshToken: "refresh", expiresIn: 3600))
        case "/v1/sessions":
            return try reply(403, Problem(message: "Wrong name or password."))
        case _ where request.urlRequest.value(forHTTPHeaderField: "Authorization") != "Bearer access-\(generation)":
            return try reply(401, Problem(message: "The token is not valid."))
        case "/v1/me/avatar":
            let length = Int64(body.count)
            request.onProgress?(TransferProgress(direction: .upload, completedBytes: length, totalBytes: length))
            user.avatar = URL(string: "https://accounts.example.com/avatars/demo")
            return try reply(200, user)
        case "/v1/me/activities":
            let after: Int = request.urlRequest.url?.query.flatMap { Int($0.dropFirst("after=".count)) } ?? 8
            let ids: [Int] = (max(after - 3, 1)..<after).reversed()
            let activities: [Activity] = ids.map { Activity(id: $0, text: "Visit \($0)") }
            return try reply(200, ActivityList(activities: activities, nextCursor: after > 4 ? "\(after - 3)" : nil))
        default:
            return try reply(200, user)
        }
    }

    private func reply(_ status: Int, _ body: some Encodable) throws -> TransportResponse {
        TransportResponse(statusCode: status, data: try JSONEncoder().encode(body))
    }
}
