import SnowRuntime

/// The state of a list that grows as the user scrolls. In SwiftUI, each row has
/// `.task { await list.rowAppeared(activity) }`.
final class ActivityViewModel {
    private(set) var rows: [Activity] = []
    /// Whether to offer "Try again", which calls ``loadMore()``.
    private(set) var hasFailed = false

    private let accounts: any Accounts
    private var lastPage: Paged<ActivityList, Activity>?
    private var isLoading = false

    init(accounts: any Accounts) { self.accounts = accounts }

    /// Whether to show a spinner below the rows.
    var hasMore: Bool { lastPage?.hasNext ?? true }

    func rowAppeared(_ row: Activity) async {
        if row == rows.last { await loadMore() }
    }

    func loadMore() async {
        guard !isLoading else { return }
        (isLoading, hasFailed) = (true, false)
        defer { isLoading = false }
        do {
            // An empty page adds no row that could appear, so it is passed over here.
            let count: Int = rows.count
            while hasMore, rows.count == count {
                lastPage = if let lastPage { try await lastPage.next() } else { try await accounts.activities() }
                rows += lastPage?.items ?? []
            }
        } catch {
            hasFailed = !(error is CancellationError)
        }
    }
}
