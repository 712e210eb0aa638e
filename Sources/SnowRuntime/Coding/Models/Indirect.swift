/// For code that Snow 1.0 generated: keeps a field on the heap, so that a model can hold itself.
///
/// It is no property wrapper, because a `nonisolated` struct cannot use one.
public struct _Indirect<Value> {
    fileprivate indirect enum Storage {
        case boxed(Value)
    }

    private var storage: Storage

    public init(_ value: Value) { storage = .boxed(value) }

    public var value: Value {
        get {
            switch storage {
            case .boxed(let value): value
            }
        }
        set { storage = .boxed(newValue) }
    }
}

extension _Indirect.Storage: Sendable where Value: Sendable {}
extension _Indirect: Sendable where Value: Sendable {}

extension _Indirect: Equatable where Value: Equatable {
    public static func == (left: Self, right: Self) -> Bool { left.value == right.value }
}

extension _Indirect: Hashable where Value: Hashable {
    public func hash(into hasher: inout Hasher) { hasher.combine(value) }
}

extension _Indirect: CustomStringConvertible {
    public var description: String { String(reflecting: value) }
}
