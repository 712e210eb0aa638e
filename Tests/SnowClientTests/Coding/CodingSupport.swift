import Foundation
import TestServer

/// An `extern` type that tells a test when it is decoded, and whether its copies are gone.
struct Tracer: Codable, Hashable, Sendable {
    final class Witness: Sendable {
        let count = Shared(0)
        let action: @Sendable () -> Void

        init(_ action: @escaping @Sendable () -> Void = {}) { self.action = action }
    }

    @TaskLocal static var witness: Witness?

    let number: Int
    private let witness: Witness?

    init(from decoder: any Decoder) throws {
        number = try Int(from: decoder)
        witness = Tracer.witness
        witness?.count.withValue { $0 += 1 }
        witness?.action()
    }

    func encode(to encoder: any Encoder) throws { try number.encode(to: encoder) }
    static func == (left: Tracer, right: Tracer) -> Bool { left.number == right.number }
    func hash(into hasher: inout Hasher) { hasher.combine(number) }
}

func nested(_ depth: Int, _ opening: String, _ core: String, _ closing: String) -> Data {
    Data((String(repeating: opening, count: depth) + core + String(repeating: closing, count: depth)).utf8)
}

/// Apple platforms give the threads that run tasks 512 kB of stack, and Linux 8 MB.
func onSmallStack<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
        let thread = Thread { continuation.resume(with: Result(catching: work)) }
        thread.stackSize = 512 * 1024
        thread.start()
    }
}
