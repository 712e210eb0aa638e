import SnowRuntime

/// A type that makes its own samples: an `extern` type that has no `@example`, or a model that needs more care.
public protocol SnowSampleable {
    /// `index` counts from 0 through a list. Give the same value for the same index.
    static func makeSample(_ index: Int) -> Self
}

extension _Model {
    /// A value with every field filled, plausible for its name and type, and the same on every run.
    ///
    /// It stops the program, and names the field, if it needs an `extern` type that has neither an `@example` nor a
    /// conformance to ``SnowSampleable``.
    public static func sample() -> Self { sampleOrStop(0) }

    /// The sample, after `configure` has changed it.
    public static func sample(_ configure: (inout Self) throws -> Void) rethrows -> Self {
        var value: Self = sample()
        try configure(&value)
        return value
    }

    /// Samples with distinct identities, for a list. The first is ``sample()``.
    public static func samples(_ count: Int) -> [Self] { (0..<max(count, 0)).map(sampleOrStop) }

    private static func sampleOrStop(_ index: Int) -> Self {
        do { return try Sampler.sample(index: index) } catch { fatalError("\(Self.self) has no sample: \(error)") }
    }
}

extension _MockService {
    /// A mock that answers with a sample wherever it has no result and no handler.
    public static func sampled() -> Self {
        let mock = Self()
        mock._client.setFallback(SampledAnswers())
        return mock
    }

    /// The same mock, on which `configure` has set results and handlers.
    public static func sampled(_ configure: (Self) throws -> Void) rethrows -> Self {
        let mock: Self = sampled()
        try configure(mock)
        return mock
    }
}

private struct SampledAnswers: FallbackAnswers {
    func answer<Output>(to endpoint: String) throws -> Output {
        do { return try Sampler.sample(index: 0) } catch {
            throw SnowError(type: .missingStub, reason: "\(endpoint) has no sample: \(error)")
        }
    }
}
