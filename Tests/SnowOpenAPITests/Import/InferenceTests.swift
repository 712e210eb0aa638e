import SnowOpenAPI
import XCTest

/// What `--infer` adds, and what a plain import gives in its place.
final class InferenceTests: XCTestCase {
    func testNumbersInStrings() {
        let schemas = #"""
            Id: {type: string, format: uint64}
            Bin:
              properties:
                price: {type: string, format: decimal, default: '1.50'}
                sizes: {type: array, items: {type: string, format: int64}}
                count: {type: [integer, string], format: int32, pattern: '^-?(?:0|[1-9]\d*)$'}
                older: {format: double, pattern: '^-?\d+(\.\d+)?$'}
                cost: {anyOf: [{type: number}, {type: string, pattern: '^(?!^[-+.]*$)[+-]?0*\d*\.?\d*$'}]}
                postcode: {type: string, pattern: '^\d{5}$'}
            """#
        assertSchemas(
            schemas, infers: true,
            give: """
                model Bin {
                    @format(string) price: Decimal = 1.50
                    @format(string) sizes: [Int64]?
                    @format(string) count: Int32?
                    @format(string) older: Double?
                    @format(string) cost: Decimal?
                    postcode: String?
                }
                @format(string) alias Id = UInt64
                """)
    }

    func testExamplesThatFit() {
        let schemas = """
            Pet:
              example: {name: Rex, age: 3}
              properties:
                name: {type: string, examples: [7, Fido]}
                age: {type: integer}
                kind: {type: string, enum: [dog, big_cat], example: big_cat}
                born: {type: string, format: date, example: yesterday}
                password: {type: string, example: hunter2}
            """
        assertSchemas(
            schemas, infers: true,
            give: """
                model Pet {
                    @example("Fido") name: String?
                    @example(3) age: Int?
                    @example(.bigCat) kind: Kind?
                    born: Day?
                    @secret password: String?
                    enum Kind { dog bigCat = "big_cat" }
                }
                """)
        assertSchemas("Pet: {properties: {age: {type: integer, example: 3}}}", give: "model Pet { age: Int? }")
    }

    func testAResultOrVariantGetsItsFormatFromAnAlias() {
        assertCall(
            "get /a",
            """
            parameters: [{name: after, in: query, schema: {type: string, format: int64}}]
            responses: {200: {content: {application/json: {schema: {type: array, items: {type: string, format: int64}}}}}}
            """, infers: true, gives: "GET /a func call(@query after: Int64?) -> [Int64String]",
            types: "@format(string) alias Int64String = Int64")
        assertSchemas(
            "Limit: {oneOf: [{type: boolean}, {type: string, format: int64}]}", infers: true,
            give: "@format(string) alias Int64String = Int64 union Limit { bool: Bool int64: Int64String }")
    }

    func testANumberWithTheFormatOfAnInteger() {
        let schemas = "Bin: {properties: {id: {type: number, format: int64}}}"
        assertSchemas(schemas, infers: true, give: "model Bin { id: Int64? }")
        assertSchemas(schemas, give: "model Bin { id: Double? }", warnings: ["'--infer' gives an integer type"])
    }

    func testOtherKeysAreKept() {
        let schemas = """
            Fault: {properties: {title: {type: string}, extra: {type: string}}, additionalProperties: true}
            Tally: {properties: {name: {type: string}}, additionalProperties: {type: integer}}
            """
        assertSchemas(
            schemas, infers: true,
            give: """
                model Fault { title: String? extra: String? @rest extra2: [String: JSON] }
                model Tally { name: String? @rest extra: [String: Int] }
                """)
        assertSchemas(
            schemas, give: "model Fault { title: String? extra: String? } alias Tally = [String: JSON]",
            warnings: ["'--infer' adds '@rest'", "import-fallback"])
    }

    func testRestThroughInheritanceAndPatterns() {
        assertSchemas(
            """
            Base: {properties: {id: {type: integer}}, additionalProperties: {}}
            Child: {allOf: [$ref: '#/Base', properties: {name: {type: string}}]}
            Closed: {properties: {id: {type: integer}}, unevaluatedProperties: {not: {}}}
            Names: {properties: {id: {type: integer}}, patternProperties: {^x-: {type: string}}, additionalProperties: false}
            """, infers: true,
            give: """
                model Base { id: Int? @rest extra: [String: JSON] }
                model Child { ...Base name: String? }
                model Closed { id: Int? }
                model Names { id: Int? @rest extra: [String: String] }
                """)
    }

    func testArraysInADeepObject() {
        let operation = """
            parameters:
              - {name: by, in: query, style: deepObject, schema: {additionalProperties: {type: array, items: {type: integer}}}}
              - {name: flat, in: query, style: deepObject, schema: {additionalProperties: {type: integer}}}
            """
        let flat = "@query(style: deep) flat: [String: Int]?"
        assertCall(
            "get /a", operation, infers: true,
            gives: "GET /a func call(@query(style: deep, arrays: brackets) by: [String: [Int]]?, \(flat))")
        assertCall(
            "get /a", operation, gives: "GET /a func call(@query(style: deep) by: [String: [Int]]?, \(flat))",
            warnings: ["some servers keep only the last"])
    }

    func testAVariantCannotContradictItsTag() {
        assertSchemas(
            """
            Craft: {required: [drive], properties: {drive: {type: string}, name: {type: string}}}
            Rower: {allOf: [$ref: '#/Craft', properties: {oars: {type: integer}}]}
            Tug: {required: [drive], properties: {drive: {type: string}}}
            Vessel:
              oneOf: [$ref: '#/Rower', $ref: '#/Tug']
              discriminator: {propertyName: drive, mapping: {oar: '#/Rower', diesel: '#/Tug', steam: '#/Tug'}}
            """, infers: true,
            give: """
                model Craft { drive: String name: String? }
                model Rower { const drive: String = "oar" name: String? oars: Int? }
                model Tug { drive: String }
                @tag("drive") union Vessel { oar: Rower @key("diesel", "steam") tug: Tug }
                """)
    }

    func testAnEnumOfOneValueIsOpenUnlessItTellsVariantsApart() {
        let turn = "Turn: {required: [role], properties: {role: {enum: [guide]}}}"
        assertSchemas(turn, give: #"model Turn { const role: String = "guide" }"#)
        assertSchemas(turn, infers: true, give: "model Turn { role: Role = .guide enum Role { guide } }")
        assertSchemas(
            """
            Ask: {required: [role], properties: {role: {enum: [guest]}}}
            Line: {oneOf: [$ref: '#/Ask', $ref: '#/Turn']}
            \(turn)
            """, infers: true,
            give: """
                model Ask { const role: String = "guest" } @tag("role") union Line { guest: Ask guide: Turn }
                model Turn { const role: String = "guide" }
                """)
    }

    func testFunctionsLoseWhatFrameworksAddToTheirNames() {
        assertImport(
            """
            openapi: 3.1.0
            paths:
              /a/{a_id}: {get: {operationId: read_a_a__a_id__get, parameters: [{name: a_id, in: path, schema: {type: integer}}]}}
              /b: {get: {operationId: KilnsController_findAll}, put: {operationId: fireUsingPUT_2}}
              /c: {get: {operationId: list_1}, put: {operationId: list_2}, post: {operationId: cool_3}}
            """, options: .init(infers: true, isMockable: true),
            gives: """
                @mockable service DefaultAPI {
                    GET /a/<aId> func readA(aId: Int) GET /b func findAll() PUT /b func fire()
                    GET /c func list1() PUT /c func list2() POST /c func cool()
                }
                """)
    }

    func testATypeDoesNotHideOneOfSwiftUIs() {
        assertSchemas(
            "Image: {type: string}\nImageModel: {type: integer}\nLabel: {type: string}", infers: true,
            give: "alias ImageModel = Int alias ImageValue = String alias LabelModel = String")
    }

    func testAChosenScheme() {
        let document = """
            openapi: 3.1.0
            security: [bearer: [], key: []]
            paths: {/a: {get: {operationId: call}}}
            components:
              securitySchemes:
                bearer: {type: http, scheme: bearer}
                key: {type: apiKey, in: header, name: X-Key}
                spare: {type: apiKey, in: query, name: spare}
                tls: {type: mutualTLS}
            """
        assertImport(
            document, options: .init(scheme: "key"),
            gives: #"@token("DefaultKey", header: "X-Key") service DefaultAPI { @auth GET /a func call() }"#)
        let refusals = [
            "keys": "the document has no security scheme 'keys'; did you mean 'key'?", "tls": "'tls' sends no token",
            "spare": "no operation accepts 'spare'",
        ]
        for (scheme, message) in refusals {
            XCTAssertThrowsError(try Imported(document, options: .init(scheme: scheme))) {
                XCTAssertEqual(($0 as? ImportFailure)?.diagnostic.message, message)
            }
        }
    }
}
