/// A piece of generated Swift, as UTF-8.
///
/// It is written as a string literal, but each part is one copy into a buffer. `String` spends several times as many
/// instructions on an append, enough to make that half of a whole run.
struct Code: ExpressibleByStringInterpolation {
    /// What interpolation appends to.
    final class Buffer: StringInterpolationProtocol {
        private struct Storage {
            var bytes: UnsafeMutableRawPointer
            var capacity: Int
            var count = 0
        }

        // Checking each access at run time would take a tenth of a whole run, and none of them can overlap.
        @exclusivity(unchecked) private var storage: Storage

        init(literalCapacity: Int = 0, interpolationCount: Int = 0) {
            let capacity = literalCapacity + 32 * interpolationCount
            storage = Storage(bytes: .allocate(byteCount: capacity, alignment: 1), capacity: capacity)
        }

        deinit { storage.bytes.deallocate() }

        var count: Int { storage.count }

        func bytes(after start: [UInt8] = []) -> [UInt8] {
            let own = UnsafeBufferPointer(start: storage.bytes.assumingMemoryBound(to: UInt8.self), count: count)
            return withExtendedLifetime(self) { start + own }
        }

        func appendLiteral(_ text: StaticString) {
            if text.utf8CodeUnitCount > 0 { Self.append(text.utf8Start, text.utf8CodeUnitCount, to: &storage) }
        }

        func appendInterpolation(_ code: Code) {
            let source = code.buffer.storage
            Self.append(source.bytes, source.count, to: &storage)
        }

        func appendInterpolation(_ text: String) {
            guard !text.isEmpty else { return }
            var copy = text
            copy.withUTF8 { Self.append($0.baseAddress!, $0.count, to: &storage) }
        }

        private static func append(_ source: UnsafeRawPointer, _ count: Int, to storage: inout Storage) {
            let end = storage.count + count
            if end > storage.capacity {
                let grown = UnsafeMutableRawPointer.allocate(byteCount: 2 * end, alignment: 1)
                grown.copyMemory(from: storage.bytes, byteCount: storage.count)
                storage.bytes.deallocate()
                (storage.bytes, storage.capacity) = (grown, 2 * end)
            }
            (storage.bytes + storage.count).copyMemory(from: source, byteCount: count)
            storage.count = end
        }
    }

    private let buffer: Buffer

    init(stringInterpolation buffer: Buffer) { self.buffer = buffer }

    init(stringLiteral text: StaticString) {
        buffer = Buffer(literalCapacity: text.utf8CodeUnitCount)
        buffer.appendLiteral(text)
    }

    /// Joins `parts` with commas, as in a list of parameters.
    init(list parts: [Code]) {
        buffer = Buffer(interpolationCount: parts.count)
        var index = 0
        while index < parts.count {
            if index > 0 { buffer.appendLiteral(", ") }
            buffer.appendInterpolation(parts[index])
            index += 1
        }
    }

    var text: String { String(decoding: buffer.bytes(), as: UTF8.self) }
}
