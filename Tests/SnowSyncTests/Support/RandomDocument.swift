import Foundation
import TestSupport

/// An OpenAPI document that changes at random. Its few names clash often, on purpose.
struct RandomDocument {
    indirect enum Schema {
        case plain(String)
        case reference(Int)
        case list(Schema)
        case choices([String], preset: Bool)
        case object([Property], base: Int?)
        case oneOf([Schema], isTagged: Bool)
    }

    struct Property {
        var key: String
        var schema: Schema
        var isRequired: Bool
        var note: String?
    }

    struct Operation {
        var id: String
        var method: String
        var path: String
        var tag: String
        var queries: [Property]
        var body: Schema?
        var reply: Schema?
        var error: Schema?
        var isSecured: Bool
        var isPaged: Bool
    }

    private static let keys = [
        "id", "name", "status", "owner", "created_at", "createdAt", "items", "type", "x-y", "self",
    ]
    private static let names = ["User", "Status", "Owner", "Item", "Page", "Order", "Kind", "Team", "Note", "Tag"]
    private static let scalars = [
        #""type": "string""#, #""type": "integer""#, #""type": "boolean""#, #""type": "string", "format": "date-time""#,
        #""type": "string", "format": "int64""#, #""type": "integer", "default": 3"#, #""type": ["string", "null"]"#,
        #""type": "string", "format": "password""#, #""type": "integer", "deprecated": true"#,
    ]

    private var random: SeededRandom
    /// A reference is a position in here. One that is `nil` has been removed.
    private var schemas: [(name: String, schema: Schema)?] = []
    private var operations: [Operation] = []
    private var (server, counter) = (0, 0)
    private var usesAPIKey = false

    init(seed: UInt64) {
        random = SeededRandom(seed: seed)
        for _ in 0..<4 { addSchema() }
        for _ in 0..<4 { addOperation() }
    }

    // MARK: Making

    private mutating func fresh(_ stem: String) -> String {
        counter += 1
        return "\(stem)\(counter)"
    }

    private mutating func schemaName() -> String {
        let name = random.pick(Self.names)
        return schemas.contains { $0?.name == name } ? fresh(name) : name
    }

    private mutating func property(depth: Int) -> Property {
        Property(
            key: random.pick(Self.keys), schema: schema(depth: depth), isRequired: random.chance(50),
            note: random.chance(20) ? fresh("Note ") : nil)
    }

    private mutating func object(depth: Int) -> Schema {
        let base = depth == 0 && !schemas.isEmpty && random.chance(30) ? random.below(schemas.count) : nil
        return .object((0...random.below(4)).map { _ in property(depth: depth + 1) }, base: base)
    }

    private mutating func schema(depth: Int) -> Schema {
        switch random.below(depth > 2 ? 6 : 10) {
        case 0...2: .plain(random.pick(Self.scalars))
        case 3, 4: schemas.isEmpty ? .plain(Self.scalars[0]) : .reference(random.below(schemas.count))
        case 5: .choices(["a", "b_c", "d", "e"].filter { _ in random.chance(60) } + ["z"], preset: random.chance(30))
        case 6: .list(schema(depth: depth + 1))
        case 7: .oneOf((0..<2).map { _ in schema(depth: depth + 1) }, isTagged: random.chance(40))
        default: object(depth: depth)
        }
    }

    private mutating func addSchema() {
        let schema = random.chance(65) ? object(depth: 0) : schema(depth: 0)
        schemas.append((schemaName(), schema))
    }

    private mutating func addOperation() {
        let method = random.pick(["get", "get", "post", "patch"])
        let operation = Operation(
            id: fresh("call"), method: method, path: fresh("/p") + (random.chance(40) ? "/{id}" : ""),
            tag: random.pick(["shop", "shop", "people", "admin"]),
            queries: (0..<random.below(3)).map { _ in property(depth: 3) },
            body: method == "get" ? nil : schema(depth: 1), reply: random.chance(85) ? schema(depth: 1) : nil,
            error: random.chance(70) ? .reference(0) : nil, isSecured: random.chance(70),
            isPaged: method == "get" && random.chance(20))
        operations.insert(operation, at: random.below(operations.count + 1))
    }

    // MARK: Changing

    mutating func change() {
        let (type, call) = (random.below(schemas.count), random.below(operations.count))
        switch random.below(20) {
        case 0: addSchema()
        case 1, 2: addOperation()
        case 3: if operations.count > 1 { operations.remove(at: call) }
        case 4: schemas[type] = nil
        case 5: if let old = schemas[type] { schemas[type] = (schemaName(), old.schema) }
        case 6: if random.chance(50) { server += 1 } else { usesAPIKey.toggle() }
        case 7...12: operations[call] = changed(operations[call])
        default: if let old = schemas[type] { schemas[type] = (old.name, changed(old.schema, depth: 0)) }
        }
    }

    private mutating func changed(_ old: Operation) -> Operation {
        var new = old
        switch random.below(10) {
        case 0: new.id = fresh("call")
        case 1: new.path = fresh("/p") + random.pick(["", "/{id}", "/{key}/{id}"])
        case 2: new.tag = random.pick(["shop", "people", "admin", "extra"])
        case 3: new.isSecured.toggle()
        case 4: new.error = random.chance(50) ? nil : .reference(random.below(schemas.count))
        case 5: new.isPaged = old.method == "get" && !old.isPaged
        case 6: new.body = old.body.map { changed($0, depth: 1) }
        case 7: new.queries = changed(old.queries, depth: 3)
        default: new.reply = random.chance(10) ? nil : old.reply.map { changed($0, depth: 1) } ?? schema(depth: 1)
        }
        return new
    }

    private mutating func changed(_ old: [Property], depth: Int) -> [Property] {
        var new = old
        guard !old.isEmpty, random.chance(70), case let index = random.below(old.count) else {
            return old + [property(depth: depth)]
        }
        switch random.below(6) {
        case 0: new.remove(at: index)
        case 1: new[index].isRequired.toggle()
        case 2: new[index].key = random.pick(Self.keys)
        case 3: new[index].note = random.chance(50) ? nil : fresh("Note ")
        default: new[index].schema = changed(old[index].schema, depth: depth)
        }
        return new
    }

    private mutating func changed(_ old: Schema, depth: Int) -> Schema {
        switch random.chance(15) ? .plain("") : old {
        case .object(let properties, let base):
            if depth == 0, random.chance(15) {
                return .object(properties, base: base == nil ? random.below(schemas.count) : nil)
            }
            return .object(changed(properties, depth: depth + 1), base: base)
        case .list(let element): return .list(changed(element, depth: depth + 1))
        case .choices(let values, let preset):
            return .choices(
                random.chance(50) ? values + [fresh("v")] : values.dropFirst() + [fresh("v")], preset: preset)
        case .oneOf(let parts, let isTagged):
            switch random.below(4) {
            case 0: return .oneOf(parts, isTagged: !isTagged)
            case 1: return .oneOf(parts.reversed(), isTagged: isTagged)
            case 2: return .oneOf(parts + [schema(depth: depth + 1)], isTagged: isTagged)
            default: return .oneOf([changed(parts[0], depth: depth + 1)] + parts.dropFirst(), isTagged: isTagged)
            }
        case .plain, .reference: return schema(depth: depth)
        }
    }

    // MARK: Writing

    private func members(of schema: Schema) -> String {
        switch schema {
        case .plain(let text): return text
        case .reference(let index):
            return schemas[index].map { ##""$ref": "#/components/schemas/\##($0.name)""## } ?? Self.scalars[0]
        case .list(let element): return #""type": "array", "items": {\#(members(of: element))}"#
        case .choices(let values, let preset):
            return #""type": "string", "enum": \#(values)"# + (preset ? #", "default": "\#(values[0])""# : "")
        case .object(let all, let base):
            let properties = Self.distinct(all)
            let lines = properties.map {
                #""\#($0.key)": {\#(members(of: $0.schema))\#($0.note.map { #", "description": "\#($0)""# } ?? "")}"#
            }
            let own =
                #""type": "object", "required": \#(properties.filter(\.isRequired).map(\.key)), "properties": {\#(lines.joined(separator: ", "))}"#
            guard let base, case .object? = schemas[base]?.schema else { return own }
            return #""allOf": [{\#(members(of: .reference(base)))}, {\#(own)}]"#
        case .oneOf(let parts, let isTagged):
            let variants = parts.enumerated().map { index, part in
                let tag = Property(key: "variant", schema: .plain(#""const": "v\#(index)""#), isRequired: true)
                return isTagged
                    ? Schema.object([tag, Property(key: "value", schema: part, isRequired: true)], base: nil) : part
            }
            return #""oneOf": [\#(variants.map { "{\(members(of: $0))}" }.joined(separator: ", "))]"#
        }
    }

    private static func distinct(_ properties: [Property]) -> [Property] {
        var seen: Set<String> = []
        return properties.filter { seen.insert($0.key).inserted }
    }

    private func text(of operation: Operation) -> String {
        func content(_ schema: Schema?) -> String {
            schema.map { #""content": {"application/json": {"schema": {\#(members(of: $0))}}}"# } ?? ""
        }
        var (queries, reply) = (operation.queries, operation.reply)
        if operation.isPaged {
            queries.append(Property(key: "page_token", schema: .plain(Self.scalars[0]), isRequired: false))
            let next = Property(key: "next_page_token", schema: .plain(Self.scalars[0]), isRequired: false)
            reply = .object(
                [Property(key: "results", schema: .list(reply ?? .reference(0)), isRequired: true), next], base: nil)
        }
        let placeholders = ["key", "id"].filter { operation.path.contains("{\($0)}") }
        let parameters =
            placeholders.map { #"{"name": "\#($0)", "in": "path", "required": true, "schema": {"type": "integer"}}"# }
            + Self.distinct(queries).map {
                #"{"name": "\#($0.key)", "in": "query", "required": \#($0.isRequired), "schema": {\#(members(of: $0.schema))}}"#
            }
        let replies =
            [#""\#(reply == nil ? 204 : 200)": {\#(content(reply))}"#]
            + (operation.error.map { [#""404": {\#(content($0))}"#] } ?? [])
        return """
            "\(operation.path)": {"\(operation.method)": {"operationId": "\(operation.id)", "tags": ["\(operation.tag)"],
              "security": [\(operation.isSecured ? #"{"key": []}"# : "")], "parameters": [\(parameters.joined(separator: ", "))],
              \(operation.body.map { #""requestBody": {"required": true, \#(content($0))},"# } ?? "")
              "responses": {\(replies.joined(separator: ", "))}}}
            """
    }

    var text: String {
        let scheme =
            usesAPIKey
            ? #"{"type": "apiKey", "in": "header", "name": "X-Key"}"# : #"{"type": "http", "scheme": "bearer"}"#
        let definitions = schemas.compactMap { $0.map { #""\#($0.name)": {\#(members(of: $0.schema))}"# } }
        return """
            {"openapi": "3.1.0", "info": {"title": "Shop"}, "servers": [{"url": "https://example.com/v\(server)"}],
            "paths": {\(operations.map(text).joined(separator: ",\n"))},
            "components": {"securitySchemes": {"key": \(scheme)}, "schemas": {\(definitions.joined(separator: ",\n"))}}}
            """
    }
}
