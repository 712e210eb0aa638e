/// One run of `onAuthRetry`, which any number of calls wait for.
final class Refresh: @unchecked Sendable {
    /// The refreshes that the current task is a part of.
    @TaskLocal static var enclosing: [Refresh] = []

    /// Stands for a refresh when the token has been replaced already.
    static let needless: Refresh = {
        let refresh = Refresh(stale: nil)
        refresh.finish(.success(()))
        return refresh
    }()

    /// The token that it replaces.
    let stale: String?
    // These two belong to the lock of the slot.
    /// What the storage must still hold for the result to be stored.
    var expected: String?
    /// False once `onAuthRetry` itself has signed out.
    var keepsResult = true

    private let outcome = Promise<Void>()
    private let work = Locked<(task: Task<Void, Never>?, isAbandoned: Bool)>((nil, false))

    init(stale: String?) {
        self.stale = stale
        expected = stale
    }

    /// Whether the caller runs inside this refresh. `known` comes from the service that `onAuthRetry` was given,
    /// which keeps it where task-local values are lost.
    func encloses(_ known: Refresh?) -> Bool { known === self || Refresh.enclosing.contains { $0 === self } }

    func attach(_ task: Task<Void, Never>) {
        let isAbandoned: Bool = work.withLock {
            $0.task = task
            return $0.isAbandoned
        }
        if isAbandoned { task.cancel() }
    }

    func wait() async throws { try await outcome.value() }

    func finish(_ result: Result<Void, any Error>) { outcome.resolve(result) }

    /// Lets the waiters go on at once, with whatever the storage holds.
    func abandon() {
        finish(.success(()))
        let task: Task<Void, Never>? = work.withLock {
            $0.isAbandoned = true
            return $0.task
        }
        task?.cancel()
    }
}
