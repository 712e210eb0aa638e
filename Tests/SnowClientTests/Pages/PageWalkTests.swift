import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import TestSupport
import XCTest

/// What holds for a walk of any kind: cycles, origins, failures, memory and mocks.
final class PageWalkTests: XCTestCase {
    /// Answers without a network, and keeps no request.
    private struct Endless: Transporter {
        let reply: @Sendable (Int) -> String

        func send(_ request: TransportRequest) async throws -> TransportResponse {
            TransportResponse(
                statusCode: 200, data: Data(reply(Int(request.urlRequest.url?.query?.dropFirst(6) ?? "0")!).utf8))
        }
    }

    private let home = URL(string: "https://books.example.com:8443/v1")!

    private func library(_ url: URL, _ transporter: (any Transporter)? = nil) -> LibraryService {
        let service = LibraryService(baseUrl: url, transporter: transporter)
        service.setToken(AccessToken("t"))
        service.retryPolicy.firstDelay = 0
        return service
    }

    func testWhatWasJustSentComesBack() async throws {
        let byCursor = try TestServer(shelf([1], cursor("a")), shelf([2], cursor("a")))
        check(try await library(byCursor.url).cursors().ids(), [1, 2])
        let byURL = try TestServer(shelf([1], #""next":"?sort=new""#))
        check(try await library(byURL.url).addressed().ids(), [1])
    }

    func testALongerCycleThrowsBeforeAPageComesTwice() async throws {
        let byURL = try TestServer(shelf([1], #""next":"?p=2""#), shelf([2], #""next":"?sort=new""#))
        check(
            try await library(byURL.url).addressed().ids(thenFailing: .unexpectedResponse, mentioning: "lead back"),
            [1, 2])
        for length in [2, 1000, 1100] {
            let service = library(home, Endless { #"{"results":\#(books([$0])),\#(cursor("\($0 % length + 1)"))}"# })
            let ids = try await service.cursors().ids(thenFailing: .unexpectedResponse, mentioning: "lead back")
            if length <= 1000 {
                XCTAssertEqual(ids, Array(0...length))
            } else {
                XCTAssertLessThan(ids.count, 3 * length)
            }
        }
    }

    func testAnotherOriginGetsNoCredentials() async throws {
        let other = try TestServer(shelf([2]))
        let server = try TestServer(shelf([1], #""next":"\#(other.url("/more"))""#))
        check(try await library(server.url).addressed().ids(), [1, 2])
        XCTAssertEqual([server, other].map { $0.last["Authorization"] }, ["Bearer t", nil])
    }

    func testHTTPToTheOwnHostIsFetchedOverHTTPS() async throws {
        let nexts = [
            "http://BOOKS.example.com/v1/a?p=2", "http://books.example.com:8443/v1/a?p=3", "http://example.com/v1/a",
        ]
        let transporter = TestTransporter(
            responses: nexts.map { .success(.init(data: Data(#"{"results":[{"id":1}],"next":"\#($0)"}"#.utf8))) })
        let page = try await library(home, transporter).addressed()
        check(try await page.ids(thenFailing: .invalidRequest, mentioning: "from HTTPS to HTTP"), [1, 1, 1])
        XCTAssertEqual(
            transporter.requests.dropFirst().map {
                "\($0.urlRequest.url!) \($0.urlRequest.value(forHTTPHeaderField: "Authorization")!)"
            },
            ["\(home)/a?p=2 Bearer t", "\(home)/a?p=3 Bearer t"])
    }

    func testEachPageIsACallThatCanBeMadeAgain() async throws {
        let server = try TestServer(
            shelf([1], #""next":"?p=2""#), .json(#"{"message":"no"}"#, status: 400), .status(503), .status(401),
            shelf([2]))
        let (service, intercepted) = (library(server.url), Shared(0))
        service.onAuthRetry = { _ in AccessToken("new") }
        service.addBeforeSendingBlock { request in
            intercepted.withValue { $0 += 1 }
            return request
        }
        let first = try await service.with(headers: ["X-With": "w"]).addressed()
        let error = try await expectError(.unexpectedResponse) { try await first.next() }
        XCTAssertEqual(error.details?.statusCode, 400)
        check(try await first.next()?.items, [Book(id: 2)])
        XCTAssertEqual(
            [server.last.query, server.last["Authorization"], server.last["X-With"]], ["p=2", "Bearer new", "w"])
        XCTAssertEqual(intercepted.value, 5)
    }

    func testWithURLStartsAWalkThatThenMovesOn() async throws {
        let server = try TestServer(shelf([1], cursor("b")), shelf([2]), .json(books([1]), headers: ["X-Next": "2"]))
        let service = library(server.url).with(url: server.url("/saved?after=a&q=1"))
        check(try await service.cursors(sort: "unsent").ids(), [1, 2])
        XCTAssertEqual(server.requests.map(\.target), ["/saved?after=a&q=1", "/saved?q=1&after=b"])
        check(try await service.headed().ids(thenFailing: .invalidRequest, mentioning: "replaces the path"), [1])
    }

    func testWithURLCountsOnFromThePageInTheURL() async throws {
        let server = try TestServer { shelf([$0.index], #""meta":{"total_pages":3}"#) }
        _ = try await library(server.url).with(url: server.url("/saved?page=2")).fromOne(page: 3).ids()
        _ = try await library(server.url).with(url: server.url("/saved")).fromOne(page: 3).ids()
        XCTAssertEqual(server.requests.map { $0.query ?? "" }, ["page=2", "page=3", "", "page=2", "page=3"])
    }

    func testLeavingTheLoopFetchesNoMore() async throws {
        let server = try TestServer { shelf([$0.index * 2, $0.index * 2 + 1], cursor("c\($0.index)")) }
        let first = try await library(server.url).cursors()
        for try await book in first.allItems where book.id == 3 { break }
        XCTAssertEqual(server.requests.count, 2)
        for try await _ in first.allPages { break }
        XCTAssertEqual(server.requests.count, 2)
    }

    func testAWalkKeepsNoEarlierPage() async throws {
        final class Tracked: Sendable {
            let live: Shared<Int>
            init(_ live: Shared<Int>) {
                self.live = live
                live.withValue { $0 += 1 }
            }
            deinit { live.withValue { $0 -= 1 } }
        }
        let live = Shared(0)
        @Sendable func page(_ number: Int) -> Paged<Int, Tracked> {
            Paged(items: [Tracked(live)], body: number, next: number == 1000 ? nil : { @Sendable in page(number + 1) })
        }
        var (count, most) = (0, 0)
        for try await _ in page(1).allItems { (count, most) = (count + 1, max(most, live.value)) }
        XCTAssertEqual(count, 1000)
        XCTAssertLessThanOrEqual(most, 2)
    }

    func testMocks() async throws {
        let (a, b) = (Book(id: 1), Book(id: 2))
        let mock = LibraryServiceMock()
        mock.linkedResult = .success(Paged(pages: [[a], [], [b]]))
        for _ in 0..<2 { check(try await mock.linked().ids(), [1, 2]) }
        mock.linkedResult = .success(Paged(pages: []))
        check(try await mock.linked().allPages.reduce(0) { count, _ in count + 1 }, 1)
        mock.sloppyAfterLastResult = .success(
            Paged(
                pages: [SloppyShelf(books: [a]), SloppyShelf(books: [b])], items: \.books,
                thenThrowing: SnowError.status(503)))
        check(try await mock.sloppyAfterLast().ids(thenFailing: .unexpectedResponse, mentioning: "503"), [1, 2])
    }
}
