import XCTest

/// Documents that say less, or something else, than their servers do. A plain import gets these right too.
final class FrameworkHabitTests: XCTestCase {
    func testADiscriminatorThatOnlyTheBaseHas() {
        assertSchemas(
            """
            Entry: {required: [type], properties: {type: {type: string}}, discriminator: {propertyName: type, mapping: {in: '#/Gain'}}}
            Gain: {allOf: [$ref: '#/Entry']}
            Last: {oneOf: [$ref: '#/Gain', $ref: '#/Loss']}
            Loss: {allOf: [$ref: '#/Entry', properties: {why: {type: string}}]}
            """,
            give: """
                @tag("type") union Entry { in: Gain @key("Loss") loss: Loss }
                model EntryBase { type: String } model Gain { ...EntryBase }
                @tag("type") union Last { in: Gain @key("Loss") loss: Loss }
                model Loss { ...EntryBase why: String? }
                """)
    }

    func testPydanticsLiteralsAreTagsThoughNotRequired() {
        assertSchemas(
            """
            Gas: {properties: {fuel: {const: gas, default: gas}}}
            Kiln: {anyOf: [$ref: '#/Gas', $ref: '#/Wood']}
            Wood: {properties: {fuel: {enum: [wood], default: wood}}}
            """, infers: true,
            give: """
                model Gas { const fuel: String = "gas" } @tag("fuel") union Kiln { gas: Gas wood: Wood }
                model Wood { const fuel: Fuel = .wood enum Fuel { wood } }
                """)
    }

    func testTheFullerListComesFirst() {
        assertSchemas(
            """
            Full: {required: [a], properties: {a: {type: string}, b: {type: string}}}
            Rows: {oneOf: [{type: array, items: {$ref: '#/Short'}}, {type: array, items: {$ref: '#/Full'}}]}
            Short: {required: [a], properties: {a: {type: string}}}
            """,
            give: """
                model Full { a: String b: String? } union Rows { fullList: [Full] shortList: [Short] }
                model Short { a: String }
                """)
    }

    func testAFileGoesAsMultipartThoughJSONIsOffered() {
        assertCall(
            "patch /a",
            """
            requestBody:
              content:
                application/json:
                  schema: &form {properties: {scan: {type: string, format: binary}, pages: {type: [integer, 'null']}}}
                multipart/form-data: {schema: *form}
            """, gives: "PATCH /a func call(@file scan: Upload?, @field pages: Patch<Int>)")
    }

    func testEmptyJSONBesideTheRealReply() {
        let rows = [
            "image/png: {}": "Data", "text/csv: {schema: {type: string}}": "String",
            "application/xml: {schema: {}}": "JSON", "text/event-stream: {}": "EventStream<String>",
        ]
        for (content, result) in rows {
            assertCall(
                "get /a", "responses: {200: {content: {application/json: {schema: {}}, \(content)}}}",
                gives: "GET /a func call() -> \(result)")
        }
    }

    func testPartsHaveTheirStatedTypes() {
        assertCall(
            "post /a",
            """
            requestBody:
              content:
                multipart/form-data:
                  schema:
                    required: [sheet, any, tags, note]
                    properties:
                      sheet: {type: string, format: binary}
                      any: {type: string, format: binary}
                      tags: {type: array, items: {type: string}}
                      note: {type: string}
                  encoding:
                    sheet: {contentType: text/csv}
                    any: {contentType: 'image/png, image/gif'}
                    tags: {contentType: application/json}
                    note: {contentType: text/markdown}
            """,
            gives: """
                POST /a func call(
                    @file(type: "text/csv") sheet: Upload, @file any: Upload,
                    @field(type: "application/json") tags: [String], @field(type: "text/markdown") note: String
                )
                """)
    }

    func testOnlyAResourceNameKeepsItsSlashes() {
        let rows = [
            "kilns/[^/]+": "<name...>", ".+": "<name...>", "^(?:a|b)/[^/]+$": "<name...>", "[^/]+": "<name>",
            "arn:aws:s3/.+": "<name>", "[a-z/]+": "<name>",
        ]
        for (pattern, placeholder) in rows {
            assertCall(
                "get /v1/{name}", "parameters: [{name: name, in: path, schema: {type: string, pattern: '\(pattern)'}}]",
                gives: "GET /v1/\(placeholder) func call(name: String)")
        }
    }

    func testAStreamOfGRPCGateway() {
        assertCall(
            "get /a",
            """
            responses:
              200:
                content:
                  application/json: {schema: {title: Stream result of Tick, properties: {result: {type: integer}}}}
            """, gives: "GET /a func call() -> EventStream<CallEvent>", types: "model CallEvent { result: Int? }")
    }
}
