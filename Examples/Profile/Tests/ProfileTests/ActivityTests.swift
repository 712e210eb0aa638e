import SnowRuntime
import XCTest

@testable import Profile

final class ActivityTests: XCTestCase {
    @MainActor
    func testEachScrollToTheEndLoadsOnePage() async {
        let accounts = AccountsService(transporter: DemoServer())
        accounts.setToken(AccessToken("access-0"))
        let list = ActivityViewModel(accounts: accounts)

        await list.loadMore()
        await list.rowAppeared(list.rows[0])
        XCTAssertEqual(list.rows.map(\.id), [7, 6, 5])
        await list.rowAppeared(list.rows[2])
        XCTAssertEqual(list.rows.count, 6)
        await list.rowAppeared(list.rows[5])

        XCTAssertEqual(list.rows.map(\.id), [7, 6, 5, 4, 3, 2, 1])
        XCTAssertFalse(list.hasMore)
    }

    @MainActor
    func testAnEmptyPageIsPassedOverAndAFailureKeepsTheRows() async {
        let row = Activity(id: 1, text: "Joined")
        let pages = [ActivityList(activities: []), ActivityList(activities: [row])]
        let mock = AccountsServiceMock {
            $0.activitiesResult = .success(
                Paged(pages: pages, items: \.activities, thenThrowing: SnowError.status(503)))
        }
        let list = ActivityViewModel(accounts: mock)

        await list.loadMore()
        await list.rowAppeared(row)

        XCTAssertEqual(list.rows, [row])
        XCTAssertTrue(list.hasFailed && list.hasMore)
    }
}
