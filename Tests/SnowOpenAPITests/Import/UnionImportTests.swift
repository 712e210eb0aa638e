import XCTest

final class UnionImportTests: XCTestCase {
    func testDiscriminatorWithMappingAndImplicitNames() {
        assertSchemas(
            """
            Pet:
              oneOf: [{$ref: '#/Cat'}, {$ref: '#/Dog'}]
              discriminator: {propertyName: kind, mapping: {dog: '#/Dog', puppy: Dog}}
            Cat: {properties: {lives: {type: integer}}}
            Dog: {properties: {bark: {type: string}}}
            """,
            give: """
                model Cat { lives: Int? } model Dog { bark: String? }
                @tag("kind") union Pet { @key("Cat") cat: Cat @key("dog", "puppy") dog: Dog }
                """)
    }

    func testSubtypesOfABase() {
        assertSchemas(
            """
            Pet: {discriminator: kind, required: [kind], properties: {kind: {type: string}, name: {type: string}}}
            Cat: {allOf: [{$ref: '#/Pet'}]}
            Dog: {allOf: [{$ref: '#/Pet'}, {properties: {friend: {$ref: '#/Pet'}}}]}
            """,
            give: """
                model Cat { ...PetBase } model Dog { ...PetBase friend: Pet? }
                @tag("kind") union Pet { @key("Cat") cat: Cat @key("Dog") dog: Dog @key("Pet") pet: PetBase }
                model PetBase { kind: String name: String? }
                """)
    }

    func testVariantsThatExtendTheirUnion() {
        assertSchemas(
            """
            Shape:
              properties: {type: {type: string}, id: {type: integer}}
              oneOf: [{$ref: '#/Dot'}, {$ref: '#/Line'}]
              discriminator: {propertyName: type}
            Dot: {allOf: [{$ref: '#/Shape'}, {properties: {x: {type: number}}}]}
            Line: {allOf: [{$ref: '#/Shape'}, {properties: {y: {type: number}}}]}
            """,
            give: """
                model Dot { ...ShapeBase x: Double? } model Line { ...ShapeBase y: Double? }
                @tag("type") union Shape { @key("Dot") dot: Dot @key("Line") line: Line }
                model ShapeBase { type: String? id: Int? }
                """)
    }

    func testATagIsInferredFromFixedValues() {
        assertSchemas(
            """
            Event:
              oneOf:
                - {required: [op], properties: {op: {const: ping}}}
                - {required: [op], properties: {op: {const: say}, text: {type: string}}}
            """, give: #"@tag("op") union Event { ping say: Say model Say { const op: String = "say" text: String? } }"#
        )
    }

    func testChoosyVariantsGoFirst() {
        assertSchemas(
            """
            A: {anyOf: [{type: string}, {type: object}, {$ref: '#/Short'}, {$ref: '#/Long'}, {type: integer}]}
            B: {type: [string, boolean]}
            Long: {required: [a, b], properties: {a: {}, b: {}}}
            Short: {required: [a], properties: {a: {}}}
            """,
            give: """
                union A { long: Long short: Short int: Int string: String dictionary: [String: JSON] }
                union B { boolean: Bool string: String }
                model Long { a: JSON b: JSON } model Short { a: JSON }
                """)
    }

    func testSharedFieldsGoIntoEachVariant() {
        assertSchemas(
            """
            A:
              properties: {id: {type: integer}}
              oneOf: [{required: [x], properties: {x: {}}}, {required: [y], properties: {y: {}}}]
            B: {properties: {x: {}, y: {}}, oneOf: [{required: [x]}, {required: [y]}]}
            """,
            give: """
                union A { withX: WithX withY: WithY model WithX { id: Int? x: JSON } model WithY { id: Int? y: JSON } }
                model B { x: JSON? y: JSON? }
                """)
    }

    /// As a union, every value would decode as the first variant and lose the fields of the second.
    func testVariantsThatLookAlikeBecomeOneModel() {
        assertSchemas(
            """
            A:
              anyOf:
                - {properties: {size: {type: integer}, hunts: {type: boolean}}}
                - {properties: {size: {type: string}, bark: {type: string}}}
            """, give: "model A { size: Size? hunts: Bool? bark: String? union Size { int: Int string: String } }",
            warnings: ["5 import-fallback"])
    }

    func testADiscriminatorThatDoesNotDiscriminate() {
        assertSchemas(
            """
            A:
              discriminator: {propertyName: type}
              oneOf:
                - {required: [type, x], properties: {type: {const: t}, x: {}}}
                - {required: [type, y], properties: {type: {const: t}, y: {}}}
            """,
            give: """
                union A { withX: WithX withY: WithY
                model WithX { const type: String = "t" x: JSON } model WithY { const type: String = "t" y: JSON } }
                """, warnings: ["5 import-mistake"])
    }

    /// A constant, or a field with a default, decodes when its key is missing.
    func testTheOnlyFieldThatTellsVariantsApartIsDemanded() {
        for (schema, field) in [
            ("{type: boolean, enum: [true]}", "gone: Bool"), ("{type: integer, default: 1}", "gone: Int"),
            ("{const: y}", "gone: Gone enum Gone { y }"),
        ] {
            assertSchemas(
                """
                A: {anyOf: [{$ref: '#/Live'}, {$ref: '#/Dead'}]}
                Dead: {required: [id, gone], properties: {id: {}, gone: \(schema)}}
                Live: {required: [id], properties: {id: {}}}
                """, give: "union A { dead: Dead live: Live } model Dead { id: JSON \(field) } model Live { id: JSON }")
        }
    }

    func testAConstantWhoseValueRulesOutALaterVariantStays() {
        assertSchemas(
            """
            A: {anyOf: [{$ref: '#/Good'}, {$ref: '#/Poor'}, {$ref: '#/Rest'}]}
            Good: {required: [ok], properties: {ok: {const: true}}}
            Poor: {required: [ok], properties: {ok: {const: false}}}
            Rest: {properties: {a: {}}}
            """,
            give: """
                union A { good: Good poor: Poor rest: Rest } model Good { const ok: Bool = true }
                model Poor { ok: Bool } model Rest { a: JSON? }
                """)
    }

    func testANullableFieldTellsNothingApart() {
        assertSchemas(
            """
            A:
              anyOf:
                - {required: [x], properties: {x: {type: [string, 'null']}}}
                - {required: [y], properties: {y: {type: [string, 'null']}}}
            """, give: "model A { x: String? y: String? }", warnings: ["5 import-fallback"])
    }
}
