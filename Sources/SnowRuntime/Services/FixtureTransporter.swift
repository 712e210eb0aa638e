import Foundation

/// Answers from the JSON files that `testJSONDictionary` names.
struct FixtureTransporter: Transporter {
    let names: [String: String]
    let bundle: Bundle
    let base: URLParts?

    func send(_ request: TransportRequest) async throws -> TransportResponse {
        guard let name = request.urlRequest.url.flatMap({ fixtureName(for: URLParts($0)) }) else {
            throw SnowError(.missingStub, "testJSONDictionary has no entry for this path")
        }
        let fileName: String = name.lowercased().hasSuffix(".json") ? name : name + ".json"
        guard let file = find(fileName), let data = try? Data(contentsOf: file) else {
            throw SnowError(.missingStub, "the fixture '\(fileName)' is not in testJSONBundle (\(bundle.bundlePath))")
        }
        return TransportResponse(statusCode: 200, headers: ["Content-Type": MediaType.json], data: data)
    }

    /// A key is the path below the base URL or the whole path. One with the same query wins over one with none.
    private func fixtureName(for address: URLParts) -> String? {
        var withoutQuery: String?
        for key in names.keys.sorted() {
            let wanted = URLParts("/" + key.drop { $0 == "/" })
            var belowBase: URLParts = base ?? URLParts("")
            belowBase.appendRoute(wanted.path)
            guard same(belowBase.path, address.path) || same(wanted.path, address.path) else { continue }
            guard let query = wanted.query else {
                withoutQuery = names[key]
                continue
            }
            if same(query, address.query ?? "") { return names[key] }
        }
        return withoutQuery
    }

    private func same(_ left: String, _ right: String) -> Bool { Escaping.unescape(left) == Escaping.unescape(right) }

    /// Looks in subfolders too, since SwiftPM's `.copy` keeps the folder that it is given.
    private func find(_ fileName: String) -> URL? {
        let root: URL = bundle.resourceURL ?? bundle.bundleURL
        let direct: URL = root.appendingPathComponent(fileName)
        if FileManager.default.fileExists(atPath: direct.path) { return direct }
        let paths: [String] = (try? FileManager.default.subpathsOfDirectory(atPath: root.path)) ?? []
        return paths.filter { $0.hasSuffix("/" + fileName) }.min().map { root.appendingPathComponent($0) }
    }
}
