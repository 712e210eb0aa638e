import XCTest

final class OperationImportTests: XCTestCase {
    private let object = "{properties: {a: {}}}"

    /// `operation` starts on line 6. `expected` is what stands inside the service, and `types` what follows it.
    private func assertOperation(
        _ route: String, _ operation: String, gives expected: String, types: String = "", warnings: [String] = [],
        line: UInt = #line
    ) {
        let (method, path) = (route.prefix { $0 != " " }, route.drop { $0 != " " }.dropFirst())
        let document =
            "openapi: 3.0.3\npaths:\n  '\(path)':\n    \(method):\n      operationId: op\n" + indented(operation, by: 6)
        assertImport(document, gives: "service DefaultAPI { \(expected) } \(types)", warnings: warnings, line: line)
    }

    func testUnquotedValuesOfAStringEnumKeepTheirSpelling() throws {
        let imported = try Imported(
            "openapi: 3.1.0\ncomponents: {schemas: {Code: {type: string, enum: [007, 0x1F, +1, 1.10]}}}")
        for value in ["007", "0x1F", "+1", "1.10"] {
            XCTAssert(imported.text.contains("= \"\(value)\""), imported.text)
        }
    }

    func testPaths() {
        assertOperation(
            "get /a b/{file-id}.json/:x/{+rest}/{v}/./?fixed=1&q={q}#Variant",
            """
            parameters:
              - {name: file-id, in: path, schema: {type: integer}}
              - {name: rest, in: path, schema: {type: string}}
              - {name: gone, in: path, schema: {type: string}}
            """,
            gives:
                "GET /a%20b/<fileId>.json/%3Ax/<rest...>/<v>/?fixed=1 func op(fileId: Int, rest: String, v: String, @query q: String)",
            warnings: ["4 import-mistake: no parameter declares '{v}'", "9 import-mistake: the path has no place"])
        assertOperation(
            "get /*?q=&acl", "parameters: [{name: q, in: query, schema: {type: string}}]",
            gives: "GET /%2A?acl func op(@query q: String?)")
        assertOperation(
            "get /a/:id/{m}",
            """
            parameters:
              - {name: id, in: path, schema: {type: array, items: {type: integer}}}
              - {name: m, in: path, style: matrix, schema: {type: integer, default: 2}}
            """, gives: "GET /a/<id>/;m=<m=2> func op(id: String, m: Int)", warnings: ["7 import-fallback"])
    }

    func testParameterStyles() {
        let list = "schema: {type: array, items: {type: integer}}"
        assertOperation(
            "get /",
            """
            parameters:
              - {name: a, in: query, required: true, \(list)}
              - {name: b, in: query, explode: false, \(list)}
              - {name: c, in: query, style: spaceDelimited, \(list)}
              - {name: d, in: query, style: pipeDelimited, \(list)}
              - {name: e, in: query, style: deepObject, schema: {type: object}}
              - {name: f, in: query, explode: false, schema: {type: object}}
              - {name: a, in: cookie, schema: {type: string}}
              - {name: X-Trace-ID, in: header, \(list)}
              - {name: X-Version, in: header, required: true, schema: {enum: ['2']}}
              - {name: Content-Type, in: header, schema: {type: string}}
            """,
            gives: """
                @header("X-Version", "2") GET / func op(@query a: [Int], @query(style: comma) b: [Int]?,
                @query(style: space) c: [Int]?, @query(style: pipe) d: [Int]?, @query(style: deep) e: [String: JSON]?,
                @query f: String?, @cookie("a") aCookie: String?, @header("X-Trace-ID") traceID: [Int]?)
                """, warnings: ["12 import-fallback"])
    }

    func testBodies() {
        let request = "model OpRequest { a: JSON? }"
        let cases: [(content: String, parameters: String, types: String, warnings: [String])] = [
            ("application/xml: {}, application/json: {schema: \(object)}", "body: OpRequest", request, []),
            ("application/merge-patch+json: {}", #"@body("application/merge-patch+json") body: JSON"#, "", []),
            (
                "application/json: {schema: {required: [user], properties: {user: \(object)}}}",
                #"@body(key: "user") user: OpRequest"#, request, []
            ),
            ("application/json: {schema: {type: string}}", "body: JSON", "", ["import-fallback"]),
            ("text/csv: {schema: {type: string}}", #"@body("text/csv") body: String"#, "", []),
            (
                "application/json-patch+json: {schema: \(object)}, application/merge-patch+json: {schema: \(object)}",
                #"@body("application/merge-patch+json") body: OpRequest"#, request, []
            ),
            ("multipart/form-data: {schema: {format: binary}}", "@file file: Upload", "", ["names no parts"]),
            ("multipart/form-data: {}", "@file file: Upload", "", ["names no parts"]),
            ("image/*: {}", "body: Upload", "", []),
            ("application/xml: {schema: \(object)}", #"@body("application/xml") body: Data"#, "", ["import-fallback"]),
            (
                "application/x-www-form-urlencoded: {schema: {properties: {m: {type: object}}}, encoding: {m: {style: deepObject}}}",
                "@field(style: deep) m: [String: JSON]?", "", []
            ),
            (
                "multipart/form-data: {schema: {required: [f], properties: {f: {type: string, format: binary}, "
                    + "more: {type: array, items: {contentMediaType: image/png}}, n: {type: integer}}}}",
                "@file f: Upload, @file more: [Upload]?, @field n: Int?", "", []
            ),
        ]
        for (content, parameters, types, warnings) in cases {
            assertOperation(
                "post /", "requestBody: {required: true, content: {\(content)}}",
                gives: "POST / func op(\(parameters))",
                types: types, warnings: warnings)
        }
        assertOperation(
            "post /", "requestBody: {content: {multipart/form-data: {schema: \(object)}}}",
            gives: "@multipart POST / func op(@field a: JSON?)")
        assertOperation(
            "get /", "requestBody: {content: {application/json: {schema: \(object)}}}", gives: "GET / func op()",
            warnings: ["6 import-omitted"])
    }

    func testResults() {
        let number = "{content: {application/json: {schema: {type: integer}}}}"
        let cases: [(responses: String, attributes: String, result: String, types: String)] = [
            ("204: {}", "", "", ""),
            ("200: \(number), 204: {}", "", "-> Int?", ""),
            ("default: \(number)", "", "-> Int", ""),
            (
                "200: \(number), 202: {content: {application/json: {schema: {type: boolean}}}}", "", "-> OpResponse",
                "union OpResponse { int: Int bool: Bool }"
            ),
            ("200: {content: {text/plain: {}}}", "", "-> String", ""),
            ("200: {content: {image/png: {}}}", "", "-> Data", ""),
            ("201: {headers: {Location: {}}}", "", "-> Response<Void>", ""),
            ("302: {}", "@redirects(none)", "-> Response<Void>", ""),
            (
                "200: {content: {'*/*': {schema: {required: [data], properties: {data: {type: array}}}}}}",
                #"@unwrap("data")"#, "-> [JSON]", ""
            ),
            (
                "200: {content: {application/x-ndjson: {schema: \(object)}}}", "", "-> EventStream<OpEvent>",
                "model OpEvent { a: JSON? }"
            ),
            ("200: {content: {text/event-stream: {}}}", "", "-> EventStream<String>", ""),
            (
                "200: {content: {text/event-stream: {schema: {properties: {event: {}, data: {type: integer}}}}}}", "",
                "-> EventStream<ServerEvent<Int>>", ""
            ),
        ]
        for (responses, attributes, result, types) in cases {
            assertOperation(
                "get /", "responses: {\(responses)}", gives: "\(attributes) GET / func op() \(result)", types: types)
        }
        assertOperation("head /", "responses: {200: \(number)}", gives: "HEAD / func op() -> Response<Void>")
    }

    func testErrorsAreSharedAndMinimal() {
        let problem = "{content: {application/problem+json: {schema: \(object)}}}"
        let list = "{content: {application/json: {schema: {type: array}}}}"
        assertImport(
            """
            openapi: 3.0.3
            paths:
              /:
                get: {operationId: a, responses: {200: {}, 404: \(problem), 4XX: \(problem)}}
                put: {operationId: b, responses: {200: {}, 4XX: \(problem), default: \(list)}}
            """,
            gives: """
                @error(400...499, ErrorReply) service DefaultAPI { GET / func a() @error([JSON]) PUT / func b() }
                model ErrorReply { a: JSON? }
                """)
    }

    func testSecurityAndServers() {
        assertImport(
            """
            openapi: 3.0.3
            info: {title: The Shop REST API v2}
            servers: [{url: /v1}, {url: 'https://{region}.example.com/', variables: {region: {default: eu}}}]
            security: [{oauth: [read]}]
            paths:
              /:
                get: {operationId: a}
                put: {operationId: b}
                post: {operationId: c, security: [{oauth: [], key: []}]}
                delete: {operationId: d, security: [], servers: [{url: 'https://other.example.com'}]}
                patch: {operationId: e, security: [{}, {jwt: []}]}
            components:
              securitySchemes:
                oauth: {type: oauth2}
                jwt: {type: http, scheme: bearer}
                key: {type: apiKey, in: query, name: key}
            """,
            gives: """
                @url("https://eu.example.com") @token("TheShopOauth") @auth service TheShopAPI {
                GET / func a() PUT / func b() POST / func c(@query key: String)
                @auth(none) @url("https://other.example.com") DELETE / func d() @auth(optional) PATCH / func e() }
                """)
    }

    func testFunctionNames() {
        assertImport(
            """
            openapi: 3.0.3
            paths:
              /pets/{id}:
                parameters: [{name: id, in: path, schema: {type: string}}]
                get: {tags: [pets]}
                put: {tags: [Pets], operationId: pets/replace}
                post: {tags: [pets], operationId: Replace}
                delete: {tags: [pets], operationId: sign_out, deprecated: true}
            """,
            gives: """
                service PetsAPI { GET /pets/<id> func getPetsById(id: String) PUT /pets/<id> func replace(id: String)
                POST /pets/<id> func replace2(id: String)
                @deprecated @allow("unexplained-deprecation", "OpenAPI gives no reason.")
                DELETE /pets/<id> func signOutRequest(id: String) }
                """,
            warnings: [
                "5 import-mistake: this operation has no", "7 import-mistake: the name 'replace' is taken",
                "8 import-mistake",
            ])
    }

    func testSwagger() {
        assertImport(
            """
            swagger: '2.0'
            host: example.com
            basePath: /v1
            schemes: [http, https]
            produces: [application/json]
            securityDefinitions: {basic: {type: basic}}
            paths:
              /:
                post:
                  operationId: a
                  security: [{basic: []}]
                  parameters:
                    - {name: ids, in: query, type: array, items: {type: integer}}
                    - {name: tags, in: query, type: array, items: {type: string}, collectionFormat: multi}
                    - {name: pet, in: body, required: true, schema: {$ref: '#/definitions/Upload'}}
                  responses: {200: {schema: {$ref: Upload}}}
                put:
                  operationId: b
                  parameters: [{name: f, in: formData, type: file}, {name: n, in: formData, type: integer, default: 1}]
                  responses: {200: {schema: {type: file}}}
            definitions: {Upload: {properties: {a: {type: string}}}}
            """,
            gives: """
                @url("https://example.com/v1") @token("Default", scheme: "Basic") service DefaultAPI {
                @auth POST / func a(@query(style: comma) ids: [Int]?, @query tags: [String]?, body: Upload) -> Upload
                PUT / func b(@file f: Snow.Upload?, @field n: Int = 1) -> Data }
                @allow("shadowed-type", "The document names it. Rename it if Swift code needs the other.")
                model Upload { a: String? }
                """)
    }

    func testAFormThatIsOnlyAList() {
        assertOperation(
            "put /", "requestBody: {content: {multipart/form-data: {schema: {items: {type: string}}}}}",
            gives: "@multipart PUT / func op(@field values: [String]?)", warnings: ["one named 'values'"])
    }

    func testAWholeReplyIsPreferredToEvents() {
        for (type, result) in [("application/json", "Int"), ("audio/mpeg", "Data")] {
            assertOperation(
                "post /", "responses: {200: {content: {text/event-stream: {}, \(type): {schema: {type: integer}}}}}",
                gives: "POST / func op() -> \(result)", warnings: ["not this stream"])
        }
    }

    func testUnquotedTextKeepsItsSpelling() {
        assertOperation(
            "post /",
            """
            parameters: [{name: V, in: header, required: true, schema: {type: string, enum: [02]}}]
            requestBody: {content: {application/json: {schema: {required: [c], properties: {c: {type: string, const: 03}}}}}}
            """, gives: #"@header("V", "02") POST / func op(body: OpRequest?)"#,
            types: #"model OpRequest { const c: String = "03" }"#)
        assertImport(
            """
            openapi: 3.0.3
            servers: [{url: 'https://example.com/{v}', variables: {v: {default: 01}}}]
            paths: {/: {get: {operationId: a}}}
            """, gives: #"@url("https://example.com/01") service DefaultAPI { GET / func a() }"#)
    }

    func testASwaggerHostThatIsAURL() {
        assertImport(
            "swagger: '2.0'\nhost: http://example.com/\nbasePath: /v1\npaths: {/: {get: {operationId: a}}}",
            gives: #"@url("http://example.com/v1") service DefaultAPI { GET / func a() }"#)
    }
}
