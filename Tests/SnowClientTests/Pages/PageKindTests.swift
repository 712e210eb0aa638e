import Foundation
import SnowRuntime
import SnowTesting
import TestServer
import TestSupport
import XCTest

/// Each way from one page to the next, and where it ends.
final class PageKindTests: XCTestCase {
    private func library(_ server: TestServer) -> LibraryService { LibraryService(baseUrl: server.url) }

    func testTheLinkHeader() async throws {
        let server = try TestServer(
            .json(books([1, 2]), headers: ["Link": #"<?p=9>; rel="last", <?p=2,x>; rel="next""#]),
            .json("[]", headers: ["Link": "</other?p=3>; rel=next"]),
            .json(books([3]), headers: ["Link": "<?p=1>; rel=first"]))
        let first = try await library(server).linked(given: "g", _queryItems: [QueryItem(key: "extra", value: "1")])
        XCTAssertEqual(first.items, first.body)
        XCTAssertNotNil(first.headers["link"])
        check(try await first.ids(), [1, 2, 3])
        XCTAssertEqual(server.requests.map(\.target), ["/linked?sort=new&extra=1", "/linked?p=2,x", "/other?p=3"])
        XCTAssertEqual(server.requests.map { $0["X-Given"] }, ["g", "g", "g"])
    }

    func testAURLIsResolvedAgainstTheReplyAndFetchedWithGet() async throws {
        let server = try TestServer(
            .redirect(307, to: "/v2/found"), shelf([1], #""next":"more?a=%2B1""#), shelf([], #""next":"?a=2""#),
            shelf([2]))
        check(try await library(server).posted(body: BookSearch(text: "x")).ids(), [1, 2])
        XCTAssertEqual(
            server.requests.dropFirst(2).map { "\($0.method) \($0.target) \($0.text)\($0["Content-Type"] ?? "")" },
            ["GET /v2/more?a=%2B1 ", "GET /v2/more?a=2 "])
    }

    func testACursorGoesOnOverEmptyAndShortPages() async throws {
        let server = try TestServer(
            shelf([1, 2], cursor("a+/=")), shelf([], cursor("b")), shelf([3], cursor("c")), shelf([4, 5]))
        check(try await library(server).cursors(sort: "old").ids(), [1, 2, 3, 4, 5])
        XCTAssertEqual(
            server.requests.map(\.query),
            ["sort=old", "after=a%2B%2F%3D&sort=old", "after=b&sort=old", "after=c&sort=old"])
    }

    func testWhatEndsAWalk() async throws {
        for end in [
            "", #""meta":null,"next":null"#, #""meta":{}"#, cursor("") + #","next":"""#,
            #""meta":{"next_cursor":null}"#,
        ] {
            let server = try TestServer { _ in shelf([1], end) }
            let service = library(server)
            service.setToken(AccessToken("t"))
            let (byCursor, byURL) = (try await service.cursors(), try await service.addressed())
            XCTAssertFalse(byCursor.hasNext || byURL.hasNext, end)
            check(try await byCursor.next() == nil, true)
            XCTAssertEqual(server.requests.count, 2)
        }
    }

    func testMore() async throws {
        let stopped = try TestServer(shelf([1], cursor("a") + #","has_more":false"#))
        check(try await library(stopped).cursors().hasNext, false)

        let lost = try TestServer(shelf([1], #""has_more":true"#))
        check(
            try await library(lost).cursors().ids(thenFailing: .unexpectedResponse, mentioning: "Library.cursors"), [1])
        let empty = try TestServer(shelf([1], #""has_more":true"#), shelf([], #""has_more":true"#))
        check(
            try await library(empty).afterLast().ids(thenFailing: .unexpectedResponse, mentioning: "there is more"), [1]
        )
    }

    func testACursorInsideABodyThatStartsAsNil() async throws {
        let server = try TestServer { $0.index % 2 == 0 ? shelf([1], cursor("a")) : shelf([2]) }
        check(try await library(server).search().ids(), [1, 2])
        let search = BookSearch(text: "x", window: .init(size: 9))
        check(try await library(server).search(body: search).ids(), [1, 2])
        XCTAssertEqual(
            server.requests.map(\.text),
            [
                "", #"{"text":"","window":{"cursor":"a","size":2}}"#, #"{"text":"x","window":{"size":9}}"#,
                #"{"text":"x","window":{"cursor":"a","size":9}}"#,
            ])
        XCTAssertNil(search.window?.cursor)
    }

    func testACursorFromAHeaderInThePath() async throws {
        let server = try TestServer(
            .json(books([1]), headers: ["x-next": "7"]), .json(books([2]), headers: ["X-Next": "99999999999"]))
        check(try await library(server).headed().ids(thenFailing: .unexpectedResponse, mentioning: "Int32"), [1, 2])
        XCTAssertEqual(server.requests.map(\.path), ["/headed/1", "/headed/7"])
    }

    func testTheLastItem() async throws {
        let server = try TestServer(shelf([9, 8], #""has_more":true"#), shelf([7]), shelf([]))
        check(try await library(server).afterLast().ids(), [9, 8, 7])
        XCTAssertEqual(server.requests.map(\.query), [nil, "starting_after=8", "starting_after=7"])
    }

    func testTheLastItemCountsEvenIfItWasLeftOut() async throws {
        let server = try TestServer(
            .json(#"{"books":[{"id":1},{"id":2,"title":0}]}"#), .json(#"{"books":[{"id":3,"title":0},null]}"#),
            .json(#"{"books":[{"id":4}]}"#), .json(#"{"books":[]}"#))
        let (service, issues) = (library(server), Shared(0))
        service.onDecodingIssue = { _ in issues.withValue { $0 += 1 } }
        check(try await service.sloppyAfterLast().ids(), [1, 4])
        XCTAssertEqual(server.requests.map { $0["X-After"] }, [nil, "2", "3", "4"])
        XCTAssertEqual(issues.value, 3)
    }

    func testPagesCountFromTheDefaultWhereverTheWalkStarts() async throws {
        let server = try TestServer { shelf([Int($0.query?.dropFirst(5) ?? "1")!], #""meta":{"total_pages":3}"#) }
        let service = library(server)
        check(try await service.fromZero().ids(), [0, 1, 2])
        check(try await service.fromZero(page: 1).ids(), [1, 2])
        check(try await service.fromOne().ids(), [1, 2, 3])
        check(try await service.fromOne(page: nil).ids(), [1, 2, 3])
        check(try await service.fromOne(page: 3).ids(), [3])
    }

    func testPagesWithoutATotalEndWhenEmptyOrMissing() async throws {
        let emptied = try TestServer(shelf([1, 2]), shelf([3]), shelf([]))
        check(try await library(emptied).fromOne().ids(), [1, 2, 3])
        let missing = try TestServer(.json(books([1])), .status(404))
        check(try await library(missing).untilMissing().ids(), [1])
    }

    func testAnOffsetAdvancesByWhatWasReceived() async throws {
        let pages = [#"[{"id":1},{"id":"x"},{"id":3}]"#, "[0,0]", books([6]), "[]"]
        for (total, count) in [("6", 3), ("-1", 4)] {
            let server = try TestServer { .json(#"{"data":\#(pages[$0.index])}"#, headers: ["X-Total": total]) }
            check(try await library(server).skipped().ids(), [1, 3, 6])
            XCTAssertEqual(server.requests.map(\.query), Array([nil, "skip=3", "skip=5", "skip=6"].prefix(count)))
        }
    }
}
