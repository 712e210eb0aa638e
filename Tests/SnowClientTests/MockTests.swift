import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import TestSupport
import XCTest

final class MockTests: XCTestCase {
    func testResults() async throws {
        let mock = BlogServiceMock(baseUrl: URL(string: "https://api.test")!)
        mock.addBeforeSendingBlock { _ in throw CancellationError() }
        mock.getPostResult = .success(samplePost)
        mock.uploadAvatarResult = .success(())
        mock.listPostsResult = .success(Response(body: [samplePost]))
        mock.addPostResult = .failure(SnowError.status(422, payload: Problem(message: "no")))
        let service: any Blog = mock
        check(try await service.getPost(), samplePost)
        check(try await service.listPosts().body, [samplePost])
        try await service.uploadAvatar(image: Upload(data: pngBytes))
        let error = try await expectError(.unexpectedResponse) { try await service.addPost(model: samplePost) }
        XCTAssertEqual(error.details?.statusCode, 422)
        XCTAssertEqual(error.payload as? Problem, Problem(message: "no"))
        XCTAssertEqual(mock.uploadAvatarCalls.map(\.image.data), [pngBytes])
    }

    func testAHandlerWinsAndCallsAreRecorded() async throws {
        let mock = BlogServiceMock { $0.getPostResult = .success(samplePost) }
        mock.getPostHandler = { call in Post(id: call.id, userId: 0, title: call.author ?? "") }
        check(try await mock.getPost(id: 1, author: "me").title, "me")
        mock.getPostHandler = nil
        check(
            try await (mock as any Blog).with(timeout: 5).getPost(_queryItems: [.init(key: "a", value: 1)]), samplePost)
        XCTAssertEqual(mock.getPostCalls.map(\.id), [1, 3])
        XCTAssertEqual(mock.getPostCalls.map(\._queryItems), [[], [.init(key: "a", value: 1)]])
        XCTAssertEqual(mock.getPostCalls.map(\._options.timeout), [nil, 5])
        XCTAssertEqual(BlogServiceMock().getPostCalls.count, 0)
    }

    func testNoAnswerIsAnErrorThatNamesTheMethod() async throws {
        let mock = BlogServiceMock()
        try await expectError(.missingStub, mentioning: "Blog.refresh") { try await mock.refresh() }
        try await expectError(.missingStub, mentioning: "uploadAvatarResult") {
            try await mock.uploadAvatar(image: Upload(data: Data()))
        }
        XCTAssertEqual(mock.refreshCalls.count, 1)
    }

    func testManyTasksAtOnce() async throws {
        let mock = BlogServiceMock()
        mock.getPostHandler = { call in Post(id: call.id, userId: mock.getPostCalls.count, title: "") }
        let ids = try await together(1000) { index in
            mock.getPostResult = .success(samplePost)
            mock.setToken(AccessToken("\(index)"))
            return try await mock.with(timeout: 1).getPost(id: index).id
        }.map { try $0.get() }
        mock.getPostHandler = nil
        XCTAssertEqual(ids, Array(0..<1000))
        XCTAssertEqual(mock.getPostCalls.map(\.id).sorted(), ids)
    }

    func testAHandWrittenConformerNeedsOnlyTheEndpoints() async throws {
        struct Fake: Billing {
            func invoice(id: Int, _queryItems: [QueryItem]) async throws -> String { "#\(id)" }
        }
        check(try await (Fake() as any Billing).with(timeout: 1).invoice(id: 4), "#4")
    }

    func testFixtures() async throws {
        let server = try TestServer(.json(samplePostJSON))
        let folder = try ScratchFolder([
            "PostFixture.json": samplePostJSON,
            "Nested/Mine.json": samplePostJSON.replacingOccurrences(of: "Hi", with: "Mine"),
        ])
        let service = BlogService(baseUrl: server.url("/v1"))
        service.testJSONBundle = try XCTUnwrap(Bundle(path: folder.path))
        service.testJSONDictionary = [
            "posts/7": "PostFixture", "/posts/7?author=me": "Mine.json", "v1/posts": "PostFixture", "posts/8": "Lost",
            "authors/John Smith/avatar": "PostFixture",
        ]
        check(try await service.getPost(id: 7, author: "you"), samplePost)
        check(try await service.getPost(id: 7, author: "me").title, "Mine")
        check(try await service.addPost(model: samplePost), samplePost)
        try await service.uploadAvatar(image: Upload(data: pngBytes))
        try await expectError(.missingStub, mentioning: "'Lost.json'") { try await service.getPost(id: 8) }
        try await expectError(.missingStub, mentioning: "/v1/posts/77") { try await service.getPost(id: 77) }
        XCTAssertEqual(server.connectionCount, 0)

        service.testJSONDictionary = nil
        try await service.getPost()
        XCTAssertEqual(server.requests.map(\.target), ["/v1/posts/3"])
    }

    func testAServiceOverATestTransporter() async throws {
        let transporter = TestTransporter(responses: [.success(.init(code: 200, data: Data(samplePostJSON.utf8)))])
        let service = BlogService(transporter: transporter)
        check(
            try await service.with(timeout: 5, headers: ["X-Trace": "1"], onProgress: { _ in }).getPost(id: 7),
            samplePost)
        let request = transporter.requests[0].urlRequest
        XCTAssertEqual(request.timeoutInterval, 5)
        XCTAssertEqual(
            ["X-Trace", "X-DeviceID", "Accept"].map(request.value(forHTTPHeaderField:)),
            ["1", "testSim001", "application/json"])
        try await expectError(.missingStub, mentioning: "request 2") { try await service.getPost() }
    }
}
