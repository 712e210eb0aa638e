import Foundation

/// The time that one call may take in all.
struct Deadline: Sendable {
    private let seconds: TimeInterval
    private let start: DispatchTime = .now()

    init(_ seconds: TimeInterval) throws {
        guard !seconds.isNaN else { throw SnowError(.invalidRequest, "the deadline is not a number") }
        self.seconds = seconds
    }

    var hasPassed: Bool { start.secondsAgo >= seconds }

    var error: SnowError {
        SnowError(
            .timedOut, "the call was not done within its deadline of \(withoutEmptyFraction("\(seconds)")) seconds")
    }

    /// Throws at the deadline, even if `work` does not heed being cancelled.
    func bounding<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) async throws -> Value {
        if hasPassed { throw error }
        return try await race(work) {
            while !hasPassed { try await pause(for: seconds - start.secondsAgo) }
            return error
        }
    }
}
