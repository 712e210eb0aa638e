#if !canImport(Darwin)
import Foundation

extension RequestBody {
    /// The body as `URLSession` takes it. A file that cannot be read goes to `onFailure`.
    func makeStream(onFailure: @escaping @Sendable (any Error) -> Void) -> InputStream? {
        BodyStream(reader: BodyReader(self), onFailure: onFailure)
    }
}

/// The open-source Foundation has no bound streams, but only ever calls these members.
private final class BodyStream: InputStream {
    private let reader: BodyReader
    private let onFailure: (any Error) -> Void
    private var isAtEnd = false

    init(reader: BodyReader, onFailure: @escaping (any Error) -> Void) {
        self.reader = reader
        self.onFailure = onFailure
        super.init(data: Data())
    }

    override var hasBytesAvailable: Bool { !isAtEnd }

    override func read(_ buffer: UnsafeMutablePointer<UInt8>, maxLength: Int) -> Int {
        do {
            let count = try reader.fill(UnsafeMutableRawBufferPointer(start: buffer, count: maxLength))
            isAtEnd = count == 0
            return count
        } catch {
            onFailure(error)
            return -1
        }
    }
}
#endif
