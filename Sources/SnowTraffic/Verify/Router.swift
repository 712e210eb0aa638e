import SnowAnalysis
import SnowSemantics

/// Finds the endpoints of the calls in one HAR file.
///
/// A service is where its `@url` says. If the file has none of the specs' hosts, it was recorded against staging or a local
/// server, and the services are wherever most calls match them. So is a service without a `@url`.
struct Router {
    /// Where a base URL is in the traffic.
    struct Mount: Hashable {
        let host: String
        let prefix: [String]
    }

    /// Segments of a base path that the specs do not state.
    private static let prefixLimit = 4

    private let tree: RouteTree
    /// By `Operation.server`.
    private var mounts: [String: Mount] = [:]
    /// By host, the longest prefix first, each with a service that is there.
    private var places: [String: [(prefix: [String], service: Service)]] = [:]

    /// `host` is from `--host`.
    init(_ operations: [Operation], tree: RouteTree, exchanges: [Exchange], host: String?) {
        self.tree = tree
        let calls = exchanges.filter { $0.address.isWeb && (host.map($0.address.isOn) ?? true) && !$0.isBrowsersOwn }
        let hosts = Set(calls.map(\.address.host))
        let servers = operations.indexed(by: \.server).sorted { $0.key < $1.key }
        let stated = Dictionary(
            uniqueKeysWithValues: servers.compactMap { key, operation in
                operation.baseURL.map { (key, Self.mount(of: $0)) }
            })
        mounts = stated.filter { hosts.contains($0.value.host) }
        let homeless = Set(servers.map(\.key).filter { mounts[$0] == nil && (stated[$0] == nil || mounts.isEmpty) })
        if !homeless.isEmpty { place(homeless, stated: stated, among: calls) }
        for (key, operation) in servers {
            guard let mount = mounts[key], places[mount.host]?.contains(where: { $0.prefix == mount.prefix }) != true
            else { continue }
            places[mount.host, default: []].append((mount.prefix, operation.service))
        }
        places = places.mapValues { $0.sorted { $0.prefix.count > $1.prefix.count } }
    }

    private static func mount(of url: String) -> Mount {
        let address = Address(url)
        return Mount(host: address.host, prefix: address.segments.filter { !$0.isEmpty })
    }

    private mutating func place(_ servers: Set<String>, stated: [String: Mount], among calls: [Exchange]) {
        var votes: [Mount: Int] = [:]
        var used: [String: Set<Mount>] = [:]
        let longest = max(Self.prefixLimit, stated.values.map(\.prefix.count).max() ?? 0)
        for call in calls {
            let segments = call.address.segments
            for length in 0...min(longest, segments.count) {
                let matches = tree.matches(segments[length...], of: call).filter {
                    servers.contains($0.operation.server)
                }
                guard let weight = matches.map(\.weight).max() else { continue }
                let mount = Mount(host: call.address.host, prefix: Array(segments[..<length]))
                // Any host has pages and images that a route such as `/<id>` matches.
                votes[mount, default: 0] += call.looksLikeAsset ? 1 : 16 * (1 + weight)
                for match in matches { used[match.operation.server, default: []].insert(mount) }
            }
        }
        let best = votes.min {
            (-$0.value, $0.key.prefix.count, $0.key.host, $0.key.prefix.joined()) < (
                -$1.value, $1.key.prefix.count, $1.key.host, $1.key.prefix.joined()
            )
        }
        guard let best = best?.key else { return }
        for server in servers {
            let own = stated[server].map { Mount(host: best.host, prefix: $0.prefix) }
            mounts[server] = own.flatMap { used[server]?.contains($0) == true ? $0 : nil } ?? best
        }
    }

    var hosts: [String] { places.keys.sorted() }

    /// The endpoints that fit best. There are several only where the specs have one route twice.
    func operations(for exchange: Exchange) -> [Operation] {
        let (host, segments) = (exchange.address.host, exchange.address.segments)
        for (prefix, _) in places[host] ?? [] where segments.starts(with: prefix) {
            let mount = Mount(host: host, prefix: prefix)
            let matches = tree.matches(segments[prefix.count...], of: exchange).filter {
                mounts[$0.operation.server] == mount
            }
            guard let weight = matches.map(\.weight).max() else { continue }
            return matches.filter { $0.weight == weight }.map(\.operation)
        }
        return []
    }

    /// For a call below some base URL, its route without values, and a service that is there.
    func unknownRoute(of exchange: Exchange) -> (route: String, service: Service)? {
        let segments = exchange.address.segments
        return places[exchange.address.host]?.first { segments.starts(with: $0.prefix) }.map {
            ("\(exchange.method) \(tree.describe(segments[$0.prefix.count...]))", $0.service)
        }
    }
}
