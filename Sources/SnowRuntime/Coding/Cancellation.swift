/// Lets a long decode see that its task was cancelled, also from another thread.
///
/// Only the thread that is decoding touches it, and only while the task waits for that.
final class Cancellation: @unchecked Sendable {
    /// Set while a call runs a `JSONDecoder`. A decoder that an app runs itself is never interrupted.
    @TaskLocal static var current: Cancellation?

    private let task: UnsafeCurrentTask?
    @exclusivity(unchecked) private var steps = 0
    /// A union takes any error for a variant that does not fit, so the one that was thrown may be lost.
    @exclusivity(unchecked) private(set) var wasSeen = false

    private init(_ task: UnsafeCurrentTask?) { self.task = task }

    /// Runs `decode`, and throws `CancellationError` if one of its checks did.
    static func watching<Value>(_ decode: (Cancellation) throws -> Value) throws -> Value {
        try withUnsafeCurrentTask { task in
            let cancellation = Cancellation(task)
            do {
                let value: Value = try decode(cancellation)
                if !cancellation.wasSeen { return value }
            } catch {
                if !cancellation.wasSeen { throw error }
            }
            throw CancellationError()
        }
    }

    /// Counts a value. A short decode ends before the first check.
    func step() throws {
        steps &+= 1
        if steps & 0xFF == 0 || wasSeen { try check() }
    }

    func check() throws {
        wasSeen = task?.isCancelled == true
        if wasSeen { throw CancellationError() }
    }
}
