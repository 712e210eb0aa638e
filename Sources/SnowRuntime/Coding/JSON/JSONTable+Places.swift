import Foundation

// What an error needs to say where a value is, and what it is.
extension JSONTable {
    func kind(_ index: Int) -> JSONKind {
        switch firstByte(index) {
        case JSONByte.quote: .string
        case JSONByte.objectStart: .object
        case JSONByte.arrayStart: .array
        case JSONByte.nullStart: .null
        case JSONByte.trueStart, JSONByte.falseStart: .bool
        default: .number
        }
    }

    func path(to target: Int) -> [any CodingKey] {
        var finder = PathFinder(table: self)
        return finder.path(to: target)
    }

    /// Goes on from the path that it found last, so that the paths of all of an array's elements take linear time.
    struct PathFinder {
        let table: JSONTable
        private var steps: [(container: Int, position: Int, value: Int)] = []

        init(table: JSONTable) { self.table = table }

        mutating func path(to target: Int) -> [any CodingKey] {
            while let last = steps.last, target < last.value || target >= table.tokens[last.container].end {
                steps.removeLast()
            }
            var step = steps.popLast() ?? first(in: 0)
            while step.container < target {
                let keyLength: Int = table.kind(step.container) == .object ? 1 : 0
                while target >= table.token(after: step.value) {
                    step = (step.container, step.position + 1, table.token(after: step.value) + keyLength)
                }
                steps.append(step)
                step = first(in: step.value)
            }
            return steps.map { table.key(at: $0.position, of: $0.value, in: $0.container) }
        }

        private func first(in container: Int) -> (container: Int, position: Int, value: Int) {
            (container, 0, container + (table.kind(container) == .object ? 2 : 1))
        }
    }

    /// An error of Foundation's for the value at `root`, with `prefix` before its path. A type mismatch also learns
    /// what came, which Foundation does not say.
    func explaining(_ error: DecodingError, from root: Int = 0, under prefix: [any CodingKey] = []) -> DecodingError {
        func moved(_ context: DecodingError.Context) -> DecodingError.Context {
            .init(
                codingPath: prefix + context.codingPath, debugDescription: context.debugDescription,
                underlyingError: context.underlyingError)
        }
        switch error {
        case .keyNotFound(let key, let context): return .keyNotFound(key, moved(context))
        case .valueNotFound(let type, let context): return .valueNotFound(type, moved(context))
        case .dataCorrupted(let context): return .dataCorrupted(moved(context))
        case .typeMismatch(let type, let context):
            guard Mismatch(in: error) == nil, let value = value(at: context.codingPath, from: root) else {
                return .typeMismatch(type, moved(context))
            }
            // Only hand-written code gets this far with a scalar, and no attribute helps there.
            return Mismatch(expected: type, found: kind(value))
                .error(expected: type, found: kind(value), at: prefix + context.codingPath)
        @unknown default: return error
        }
    }

    private func value(at path: [any CodingKey], from root: Int) -> Int? {
        path.reduce(root) { (container: Int?, step: any CodingKey) in
            guard let container else { return nil }
            return child(of: container) { key(at: $0, of: $1, in: container).stringValue == step.stringValue }?.value
        }
    }

    private func key(at position: Int, of value: Int, in container: Int) -> FieldKey {
        kind(container) == .array ? FieldKey(index: position) : FieldKey(string(value - 1) ?? "")
    }

    private func child(of container: Int, where matches: (_ position: Int, _ value: Int) -> Bool)
        -> (position: Int, value: Int)?
    {
        guard tokens[container].isContainer else { return nil }
        let keyLength: Int = kind(container) == .object ? 1 : 0
        var (position, value) = (0, container + 1 + keyLength)
        while value < tokens[container].end {
            if matches(position, value) { return (position, value) }
            (position, value) = (position + 1, token(after: value) + keyLength)
        }
        return nil
    }
}
