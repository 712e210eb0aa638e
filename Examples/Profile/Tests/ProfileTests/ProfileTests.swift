import Foundation
import SnowRuntime
import SnowTesting
import XCTest

@testable import Profile

final class ProfileTests: XCTestCase {
    private let session = Session(accessToken: "a", refreshToken: "r", expiresIn: 60)
    private let picture = Upload(data: Data([1, 2, 3]), fileName: "me.png")

    @MainActor
    func testLoggingInStoresTheTokenAndShowsTheUser() async {
        let mock = AccountsServiceMock()
        mock.logInResult = .success(session)
        mock.meResult = .success(User(name: "demo"))
        let screen = ProfileViewModel(accounts: mock)

        await screen.logIn(name: "demo", password: "secret")

        XCTAssertEqual(screen.user?.name, "demo")
        XCTAssertEqual(mock.logInCalls.map(\.password), ["secret"])
        XCTAssertEqual(mock.tokenStorage.fetch(for: mock.tokenLabel)?.value, "a")
    }

    @MainActor
    func testTheServersMessageBecomesTheAlert() async {
        let mock = AccountsServiceMock {
            $0.uploadAvatarResult = .failure(SnowError.status(413, payload: Problem(message: "Too large.")))
        }
        let screen = ProfileViewModel(accounts: mock)

        await screen.changeAvatar(to: picture)

        XCTAssertEqual(screen.alert, "Too large.")
        XCTAssertEqual(mock.uploadAvatarCalls.map(\.image), [picture])
    }

    @MainActor
    func testARevokedTokenIsRefreshedUnnoticed() async {
        let server = DemoServer()
        let screen = ProfileViewModel(accounts: AccountsService.refreshing(over: server))
        await screen.logIn(name: "demo", password: "secret")
        await server.revokeAccessToken()

        await screen.changeAvatar(to: picture)

        XCTAssertNil(screen.alert)
        XCTAssertNotNil(screen.user?.avatar)
    }

    @MainActor
    func testAFailedRefreshLogsOut() async {
        let transporter = TestTransporter(responses: [.success(.init(code: 401)), .success(.init(code: 400))])
        let accounts = AccountsService.refreshing(over: transporter)
        accounts.setToken(session.token)
        let screen = ProfileViewModel(accounts: accounts)

        await screen.changeAvatar(to: picture)

        XCTAssertEqual(screen.alert, "Please log in again.")
        XCTAssertEqual(transporter.requests.map(\.urlRequest.url?.path), ["/v1/me/avatar", "/v1/sessions/refresh"])
        XCTAssertNil(accounts.tokenStorage.fetch(for: accounts.tokenLabel))
    }
}
