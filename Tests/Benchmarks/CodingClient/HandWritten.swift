import Foundation

/// The models of `bench-reply` as an app would write them, for `JSONDecoder` and `JSONEncoder`.
enum HandWritten {
    struct User: Codable {
        var login: String
        var id: Int
        var nodeId: String
        var avatarUrl: URL
        var gravatarId: String?
        var url: URL
        var htmlUrl: URL
        var followersUrl: String
        var followingUrl: String
        var reposUrl: String
        var type: String
        var siteAdmin: Bool

        // Faster than a key strategy.
        enum CodingKeys: String, CodingKey {
            case login, id, url, type
            case nodeId = "node_id"
            case avatarUrl = "avatar_url"
            case gravatarId = "gravatar_id"
            case htmlUrl = "html_url"
            case followersUrl = "followers_url"
            case followingUrl = "following_url"
            case reposUrl = "repos_url"
            case siteAdmin = "site_admin"
        }
    }

    struct Label: Codable {
        var id: Int
        var name: String
        var color: String
        var `default`: Bool
        var description: String?
    }

    enum State: String, Codable {
        case open, closed
    }

    struct Issue: Codable {
        var id: Int
        var nodeId: String
        var url: URL
        var htmlUrl: URL
        var number: Int
        var state: State
        var title: String
        var body: String?
        var user: User?
        var labels: [Label]
        var assignee: User?
        var assignees: [User]
        var locked: Bool
        var comments: Int
        var score: Double
        var closedAt: Date?
        var createdAt: Date
        var updatedAt: Date
        var authorAssociation: String

        enum CodingKeys: String, CodingKey {
            case id, url, number, state, title, body, user, labels, assignee, assignees, locked, comments, score
            case nodeId = "node_id"
            case htmlUrl = "html_url"
            case closedAt = "closed_at"
            case createdAt = "created_at"
            case updatedAt = "updated_at"
            case authorAssociation = "author_association"
        }
    }

    static func decode(_ data: Data) throws -> [Issue] {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .iso8601
        return try decoder.decode([Issue].self, from: data)
    }

    static func encode(_ issues: [Issue]) throws -> Data {
        let encoder = JSONEncoder()
        encoder.dateEncodingStrategy = .iso8601
        return try encoder.encode(issues)
    }
}
