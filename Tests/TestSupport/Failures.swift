/// What `work` throws; `nil` if it returns.
package nonisolated(nonsending) func thrownError<Value>(_ work: () async throws -> Value) async -> (any Error)? {
    do {
        _ = try await work()
        return nil
    } catch {
        return error
    }
}

/// The error of type `Failure` that `work` throws. Anything else is thrown, which fails the test.
package nonisolated(nonsending) func failure<Failure: Error, Value>(
    _ type: Failure.Type, file: String = #fileID, line: Int = #line, _ work: () async throws -> Value
) async throws -> Failure {
    let error: (any Error)? = await thrownError(work)
    guard let expected = error as? Failure else {
        throw WrongOutcome(description: "\(file):\(line) expected \(type), got \(error.map { "\($0)" } ?? "success")")
    }
    return expected
}

private struct WrongOutcome: Error, CustomStringConvertible {
    let description: String
}
