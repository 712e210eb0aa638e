import Foundation
import SnowRuntime

@main
enum ProfileApp {
    static func main() async {
        let server = DemoServer()
        let accounts = AccountsService.refreshing(over: server)
        accounts.verbose = true
        accounts.logSink = { print("  \($0)") }
        let screen = ProfileViewModel(accounts: accounts)

        print("Logging in with a wrong password")
        await screen.logIn(name: "demo", password: "guess")
        print("Alert: \(screen.alert ?? "none")\n")

        print("Logging in")
        await screen.logIn(name: "demo", password: "secret")
        print("User: \(screen.user?.name ?? "none")\n")

        print("Uploading a picture with a token that the server has revoked")
        await server.revokeAccessToken()
        let picture = Upload(data: Data("<svg xmlns='http://www.w3.org/2000/svg'/>".utf8), fileName: "me.svg")
        await screen.changeAvatar(to: picture) { print("  sent \(Int($0.fraction * 100))%") }
        print("Avatar: \(screen.user?.avatar?.absoluteString ?? "none")\n")

        print("Scrolling to the end of a list")
        let list = ActivityViewModel(accounts: accounts)
        await list.loadMore()
        while list.hasMore, !list.hasFailed, let last = list.rows.last { await list.rowAppeared(last) }
        print("Rows: \(list.rows.count)")
    }
}
