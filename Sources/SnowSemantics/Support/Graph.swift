/// A directed graph on the numbers below `count`.
struct Graph {
    private var successors: [[Int]]

    init(count: Int) { successors = Array(repeating: [], count: count) }

    mutating func addEdge(from source: Int, to target: Int) { successors[source].append(target) }

    /// Strongly connected components.
    struct Components {
        /// Every node, after all that it reaches outside its own component.
        var order: [Int] = []
        /// The component of each node.
        var index: [Int]
        /// The lowest node of each component that holds a cycle.
        var cycleStarts: [Int] = []

        func areOnOneCycle(_ source: Int, _ target: Int) -> Bool { index[source] == index[target] }
    }

    /// Tarjan's algorithm, with a stack of its own so that a chain of any length fits.
    func components() -> Components {
        let count = successors.count
        var result = Components(index: Array(repeating: -1, count: count))
        var number = [Int](repeating: -1, count: count)
        var lowest = number
        var open: [Int] = []
        var path: [(node: Int, edge: Int)] = []
        var visited = 0
        for root in 0..<count where number[root] < 0 {
            path.append((root, 0))
            while let (node, edge) = path.popLast() {
                if edge == 0 {
                    (number[node], lowest[node]) = (visited, visited)
                    visited += 1
                    open.append(node)
                } else if result.index[successors[node][edge - 1]] < 0 {
                    lowest[node] = min(lowest[node], lowest[successors[node][edge - 1]])
                }
                if edge < successors[node].count {
                    path.append((node, edge + 1))
                    if number[successors[node][edge]] < 0 { path.append((successors[node][edge], 0)) }
                } else if lowest[node] == number[node] {
                    let start = result.order.count
                    while result.index[node] < 0, let member = open.popLast() {
                        result.index[member] = node
                        result.order.append(member)
                    }
                    if result.order.count - start > 1 || successors[node].contains(node) {
                        result.cycleStarts.append(result.order[start...].min() ?? node)
                    }
                }
            }
        }
        return result
    }

    /// The nodes of a shortest way from `start` to `end` inside their component, with both ends. It has an edge or more.
    func shortestPath(from start: Int, to end: Int, in components: Components) -> [Int] {
        var cameFrom: [Int: Int] = [:]
        var queue = [start]
        var next = 0
        while next < queue.count, cameFrom[end] == nil {
            for target in successors[queue[next]]
            where components.areOnOneCycle(start, target) && cameFrom[target] == nil {
                cameFrom[target] = queue[next]
                queue.append(target)
            }
            next += 1
        }
        var path = [end]
        while let previous = cameFrom[path[path.count - 1]] {
            path.append(previous)
            if previous == start { break }
        }
        return path.reversed()
    }
}
