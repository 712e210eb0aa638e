import XCTest

final class ModelImportTests: XCTestCase {
    func testFormats() {
        assertSchemas(
            """
            A:
              required: [a, b, c, d, e, f, g, h, i, j, k, l, m, n]
              properties:
                a: {type: integer, format: int32}
                b: {type: integer, format: int64}
                c: {type: integer, minimum: 0, maximum: 18446744073709551615}
                d: {type: number, format: decimal}
                e: {type: string, format: date-time}
                f: {type: string, format: date}
                g: {type: string, format: uuid}
                h: {type: string, format: uri}
                i: {type: string, contentEncoding: base64}
                j: {type: string, format: email}
                k: {type: integer, format: unix-time}
                l: {}
                m: {type: object}
                n: {type: [integer, number]}
            """,
            give: """
                model A { a: Int32 b: Int64 c: UInt64 d: Decimal e: Date f: Day g: UUID h: URL i: Data j: String
                @format(seconds) k: Date l: JSON m: [String: JSON] n: Double }
                """)
    }

    func testEverySpellingOfNullable() {
        assertSchemas(
            """
            A:
              required: [a, b, c, d, e, f]
              properties:
                a: {type: string, nullable: true}
                b: {type: [string, 'null']}
                c: {anyOf: [{$ref: '#/B'}, {type: 'null'}]}
                d: {nullable: true, allOf: [{$ref: '#/B'}]}
                e: {$ref: '#/C'}
                f: {type: array, items: {$ref: '#/C'}}
            B: {type: boolean}
            C: {type: integer, x-nullable: true}
            """, give: "model A { a: String? b: String? c: B? d: B? e: C? f: [C?] } alias B = Bool alias C = Int")
    }

    func testKeyStyles() {
        assertSchemas(
            """
            A: {properties: {user_id: {}, created_at: {}, html_url: {}, a_b: {}, c_d: {}, line_1: {}, '+1': {}, '-1': {}}}
            B: {properties: {UserName: {}, LastSeen: {}, Age: {}}}
            C: {properties: {'@id': {}, id: {}, 2fa: {}, '': {}, self: {}}}
            """,
            give: """
                keys snake_case
                model A { userId: JSON? createdAt: JSON? htmlUrl: JSON? aB: JSON? cD: JSON? @key("line_1") line1: JSON?
                @key("+1") plus1: JSON? @key("-1") minus1: JSON? }
                @keys(pascal_case) model B { userName: JSON? lastSeen: JSON? age: JSON? }
                model C { @key("@id") atId: JSON? id: JSON? @key("2fa") _2fa: JSON? @key("") value: JSON? self: JSON? }
                """)
    }

    func testTypeNames() {
        assertSchemas(
            """
            Error: {type: string}
            Swift: {type: string}
            pet-tag: {type: string}
            PetTag: {type: integer}
            io.k8s.core.v1.Pod: {type: string}
            3d: {type: string}
            Actor: {type: string}
            """,
            give: """
                alias APIError = String alias ActorModel = String
                alias Model3d = String alias PetTag = Int alias PetTag2 = String
                alias Pod = String alias SwiftModel = String
                """, warnings: ["6 import-mistake: another type is named 'PetTag' too"])
    }

    func testNestedTypesHideNothing() {
        assertSchemas(
            """
            Repo:
              properties:
                user: {properties: {owner: {$ref: '#/User'}}}
                type: {enum: [a, b]}
                entries: {type: array, items: {enum: [x, y]}}
            User: {properties: {kind: {$ref: '#/Repo/properties/type'}}}
            """,
            give: """
                model Repo { user: RepoUser? type: Kind? entries: [Entry]?
                model RepoUser { owner: User? } enum Kind { a b } enum Entry { x y } }
                model User { kind: Repo.Kind? }
                """)
    }

    func testAllOfSpreadsUnlessItRefines() {
        assertSchemas(
            """
            A: {properties: {id: {type: integer}, state: {enum: ['on', 'off']}}}
            B: {allOf: [{$ref: '#/A'}, {properties: {more: {type: string}}}]}
            C: {allOf: [{$ref: '#/A'}, {required: [id], properties: {id: {description: Always there.}}}]}
            """,
            give: """
                model A { id: Int? state: State? enum State { on off } }
                model B { ...A more: String? }
                model C { /// Always there.
                id: Int state: A.State? }
                """)
    }

    func testEnumsAndConstants() {
        assertSchemas(
            """
            A: {enum: [no, IN_PROGRESS, created, -created, '', null]}
            B: {type: integer, enum: [1, -2]}
            C: {type: integer, enum: [1, 2], x-enum-varnames: [LOW, HIGH], x-enum-descriptions: [Least., '']}
            D: {oneOf: [{title: DM, const: 1}, {title: GROUP_DM, const: 3}]}
            E: {anyOf: [{type: string}, {enum: [small, large]}]}
            F:
              required: [type, kind, ok, status]
              properties:
                type: {enum: [3], allOf: [{$ref: '#/D'}]}
                kind: {enum: [f]}
                ok: {const: true}
                status: {enum: [active]}
            """,
            give: """
                enum A { no inProgress = "IN_PROGRESS" created minusCreated = "-created" empty = "" }
                enum B: Int { value1 = 1 minus2 = -2 }
                enum C: Int { /// Least.
                low = 1 high = 2 }
                enum D: Int { dm = 1 groupDm = 3 }
                enum E { small large }
                model F { const type: D = .groupDm const kind: String = "f" const ok: Bool = true status: Status
                enum Status { active } }
                """)
    }

    func testDefaults() {
        assertSchemas(
            """
            A:
              properties:
                a: {type: integer, default: 3.0}
                b: {type: array, items: {enum: [x-y, z]}, default: [x-y]}
                c: {type: object, default: {k: [1, null]}}
                d: {type: integer, default: '3'}
                e: {type: integer, format: int32, default: 3000000000}
                f: {type: string, format: date, default: yesterday}
                g: {type: integer, format: int32, maximum: 4294967295}
            """,
            give: """
                model A { a: Int = 3 b: [BItem] = [.xY] c: [String: JSON] = ["k": [1, nil]] d: Int? e: Int32? f: Day?
                g: Int64? enum BItem { xY = "x-y" z } }
                """,
            warnings: [
                "9 import-mistake: the default", "10 import-mistake: 3000000000 is outside", "11 import-mistake",
                "12 import-mistake: this bound",
            ])
    }

    func testAdditionalProperties() {
        assertSchemas(
            """
            A: {additionalProperties: {type: integer}}
            B: {properties: {a: {type: string}}, additionalProperties: true}
            C: {properties: {a: {type: string}}, additionalProperties: {type: string}}
            D: {properties: {a: {type: string}}, additionalProperties: {type: integer}}
            E: {type: object, additionalProperties: false}
            """,
            give: """
                alias A = [String: Int] model B { a: String? } alias C = [String: String] alias D = [String: JSON]
                model E {}
                """, warnings: ["5 import-omitted", "7 import-fallback"])
    }

    func testDocumentationStaysText() {
        assertSchemas(
            #"A: {deprecated: true, description: "One */ two\r\n}\u2028service\u202E X {\n\n", properties: {a: {}}}"#,
            give: """
                /// One */ two /// } /// service X {
                @deprecated @allow("unexplained-deprecation", "OpenAPI gives no reason.") model A { a: JSON? }
                """)
    }

    func testCyclesThatNoSpecCanHave() {
        assertSchemas(
            """
            A: {$ref: '#/A'}
            B: {type: array, items: {$ref: '#/B'}}
            C: {required: [next], properties: {next: {$ref: '#/C'}}}
            D: {$ref: '#/Missing'}
            """, give: "alias A = JSON alias B = JSON model C { next: C? } alias D = JSON",
            warnings: ["4 import-mistake", "5 import-fallback", "6 import-mistake", "7 import-mistake: nothing is at"])
    }

    func testDirectionDecidesOptionality() {
        let json = { (name: String) in "{content: {application/json: {schema: {$ref: '#/$defs/\(name)'}}}}" }
        assertImport(
            """
            openapi: 3.1.0
            paths:
              /a:
                put: {operationId: put, requestBody: \(json("Both")), responses: {200: \(json("Both"))}}
                patch: {operationId: edit, requestBody: \(json("Edit")), responses: {200: \(json("Out"))}}
            $defs:
              Both:
                required: [id, secret]
                properties: {id: {type: integer, readOnly: true}, secret: {type: string, writeOnly: true}}
              Edit: {properties: {note: {type: [string, 'null']}, size: {type: integer, default: 1}}}
              Out: {required: [id], properties: {id: {type: integer, readOnly: true}}}
            """,
            gives: """
                service DefaultAPI { PUT /a func put(body: Both?) -> Both PATCH /a func edit(body: Edit?) -> Out }
                model Both { /// Read-only.
                id: Int? /// Write-only.
                secret: String? }
                model Edit { note: Patch<String> /// The server's default is `1`.
                size: Int? }
                model Out { /// Read-only.
                id: Int }
                """)
    }

    func testPropertiesThatAreShared() {
        assertImport(
            """
            openapi: 3.0.3
            components: {schemas: {A: {required: [ids], properties: {$ref: 'parts.yaml#/ids', own: {}}}}}
            """, files: ["api/parts.yaml": "ids: {ids: {type: array, items: {type: integer}}}"],
            gives: "model A { ids: [Int] own: JSON? }")
    }

    func testADefaultThatHoldsAModelIsNoMistake() {
        assertSchemas(
            "A: {properties: {a: {items: {$ref: '#/A'}, default: [{}]}}}", give: "model A { a: [A]? }",
            warnings: ["4 import-omitted"])
    }
}
