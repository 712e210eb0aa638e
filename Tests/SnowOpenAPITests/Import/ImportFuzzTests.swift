import SnowDiff
import SnowJSON
import SnowOpenAPI
import TestSupport
import XCTest

/// However sloppy a document is, every operation comes out, in a spec that is valid and survives an export.
final class ImportFuzzTests: XCTestCase {
    func testRandomDocuments() throws {
        for seed in 0..<300 as Range<UInt64> {
            var generator = DocumentGenerator(random: SeededRandom(seed: seed))
            let document = generator.document().text()
            do {
                let imported = try Imported(document, options: .init(infers: seed >= 150))
                XCTAssertEqual(imported.endpointCount, generator.operationCount, "seed \(seed): \(document)")
                XCTAssertEqual(Change.all(from: imported.api, to: imported.api).count, 0, "seed \(seed)")
                try assertRoundTrip(of: imported.api, "seed \(seed)", onlyWire: true)
            } catch {
                let diagnostic = (error as? ImportFailure)?.diagnostic
                XCTFail(
                    "seed \(seed): \(diagnostic?.message ?? "\(error)") at \(diagnostic?.location.position.line ?? 0): \((diagnostic?.location.file.text ?? document).debugDescription)"
                )
            }
        }
    }
}

struct DocumentGenerator {
    private static let names = [
        "id", "ID", "type", "Type", "self", "init", "user_id", "userId", "A", "a", "Error", "String", "Snow", "Swift",
        "Response",
        "Patch", "JSON", "body", "with", "model", "const", "nil", "_", "", "1", "é", "e\u{301}", "名前", "a b",
        "a\"\\(\n", "🙂", "k[]",
        "DefaultAPI", "DefaultAPIService", "unknown", "_SnowX", "Models",
    ]
    private static let mediaTypes = [
        "application/json", "application/json", "application/x-www-form-urlencoded", "multipart/form-data",
        "text/plain",
        "text/event-stream", "*/*", "bad\ntype/x",
    ]

    var random: SeededRandom
    private(set) var operationCount = 0
    private var definitions: [String] = []

    init(random: SeededRandom) { self.random = random }

    mutating func document() -> JSONValue {
        definitions = (0..<6).map { _ in random.pick(Self.names) }
        let schemas = JSONValue(.object(definitions.map { JSONValue.Member($0, schema(depth: 0)) }))
        let paths = (0..<3).map { index -> JSONValue.Member in
            let pieces = ["/", "/{id}", "{a}", "/:a", "/..", "?a=", "#", "{", "}", "%", "<", "//", "/*", " ", "{+id}"]
            let path = list(upTo: 3) { .string($0.random.pick(pieces)) }.elements?.compactMap(\.string).joined() ?? ""
            operationCount += 1
            return JSONValue.Member(
                path + String(index), .object([random.pick(["get", "post", "patch", "head"]): operation()]))
        }
        let key = JSONValue.object(["type": .string("apiKey"), "in": word("header", "query", "cookie"), "name": name()])
        return .object([
            random.chance(80) ? "openapi" : "x": .string("3.1.0"), "swagger": .string("2.0"),
            "paths": JSONValue(.object(paths)),
            "components": .object(["schemas": schemas, "securitySchemes": .object(["key": key])]),
        ])
    }

    private mutating func name() -> JSONValue { .string(random.pick(Self.names)) }

    private mutating func word(_ words: String...) -> JSONValue { .string(random.pick(words)) }

    private mutating func maybe(_ percent: Int, _ make: (inout Self) -> JSONValue) -> JSONValue? {
        random.chance(percent) ? random.chance(4) ? junk() : make(&self) : nil
    }

    private mutating func list(upTo limit: Int, _ make: (inout Self) -> JSONValue) -> JSONValue {
        .array((0..<random.below(limit + 1)).map { _ in make(&self) })
    }

    private mutating func map(_ keys: [String], _ make: (inout Self) -> JSONValue) -> JSONValue {
        JSONValue(.object((0...random.below(3)).map { _ in JSONValue.Member(random.pick(keys), make(&self)) }))
    }

    private mutating func junk() -> JSONValue {
        let name = name()
        let numbers = ["1", "-1", "2.5", "1e400", "99999999999999999999"].map { JSONValue(.number($0)) }
        return random.pick(numbers + [.null, .bool(true), name, name, .array([name]), .array([.null]), .object([:])])
    }

    private mutating func reference() -> JSONValue { .string("#/components/schemas/" + random.pick(definitions)) }

    private mutating func schema(depth: Int) -> JSONValue {
        if depth > 0, random.chance(30) { return .object(["$ref": reference()]) }
        let nested = depth < 3 ? 1 : 0
        let inner: (inout Self) -> JSONValue = { $0.schema(depth: depth + 1) }
        let keys = Self.names + Array(repeating: "type", count: 10)
        return .object([
            "type": maybe(45) {
                $0.word("string", "integer", "number", "boolean", "object", "object", "array", "null")
            },
            "format": maybe(20) { $0.word("int32", "int64", "date", "uri", "byte", "binary", "unix-time", "float") },
            "properties": maybe(50 * nested) { $0.map(keys, inner) },
            "required": maybe(50) { $0.list(upTo: 6) { .string($0.random.pick(keys)) } },
            "items": maybe(15 * nested, inner), "additionalProperties": maybe(10 * nested, inner),
            random.pick(["allOf", "oneOf", "anyOf"]): maybe(35 * nested) { $0.list(upTo: 3, inner) },
            "discriminator": maybe(10) {
                .object(["propertyName": .string("type"), "mapping": $0.map(keys) { $0.reference() }])
            },
            "enum": maybe(15) { $0.list(upTo: 3) { $0.random.chance(70) ? $0.name() : $0.junk() } },
            "const": maybe(8) { $0.junk() }, "default": maybe(20) { $0.junk() }, "description": maybe(10) { $0.name() },
            random.pick(["nullable", "readOnly", "writeOnly", "deprecated"]): maybe(30) { _ in .bool(true) },
        ])
    }

    private mutating func payload() -> JSONValue {
        .object([
            "content": map(Self.mediaTypes) { .object(["schema": $0.schema(depth: 1)]) },
            "required": .bool(random.chance(50)),
        ])
    }

    private mutating func parameter() -> JSONValue {
        .object([
            "name": random.chance(30) ? .string("id") : name(), "schema": maybe(90) { $0.schema(depth: 2) },
            "in": word("path", "query", "query", "header", "cookie", "formData", "body"),
            "required": .bool(random.chance(50)),
            "style": maybe(30) { $0.word("deepObject", "pipeDelimited", "label", "form") },
        ])
    }

    private mutating func operation() -> JSONValue {
        .object([
            "operationId": maybe(70) { $0.name() }, "tags": maybe(60) { $0.list(upTo: 2) { $0.name() } },
            "parameters": maybe(80) { $0.list(upTo: 4) { $0.parameter() } }, "requestBody": maybe(60) { $0.payload() },
            "security": maybe(30) { _ in .array([.object(["key": .array([])])]) },
            "responses": maybe(90) {
                $0.map(["200", "200", "201", "302", "404", "4XX", "default", "x"]) { $0.payload() }
            },
        ])
    }
}
