import SnowSemantics

/// A spec with one attribute, or one argument of it, and the same spec without.
struct AttributeSample {
    let place: AttributeDefinition.Place
    let with: String
    var without = ""
    /// A spec in which `§` stands for either.
    let template: String

    /// `template` is a whole spec if it has `§`. Otherwise it is what the attribute stands on, or that thing's type.
    init(_ place: AttributeDefinition.Place, _ with: String, without: String = "", in template: String? = nil) {
        (self.place, self.with, self.without) = (place, with, without)
        self.template =
            switch (place, template) {
            case (_, let whole?) where whole.contains("§"): whole
            // An export states what each operation inherits, and an import moves back what several of them share.
            case (.service, _):
                "§ service S { \(template ?? "POST /a func a(@query userId: Int)"), GET /b func b() } model M {}"
            case (.endpoint, _): "service S { § \(template ?? "POST /a func a() -> Int?") } model M {}"
            case (.parameter, _): "service S { POST /a func a(§ userId: \(template ?? "[Int]")) } model M { a: Int }"
            case (.field, _): "model M { § userId: \(template ?? "Date") }"
            case (.spread, _): "model M { § ...Base } model Base { a: Int }"
            case (.model, _): "§ model M { \(template ?? "userId: Int") }"
            case (.enumeration, _): "§ enum E { a }"
            case (.enumCase, _): "enum E { § a }"
            case (.union, _): "§ union U { a: M } model M {}"
            case (.variant, _): #"@tag("t") union U { § a }"#
            case (.alias, _): "§ alias A = Int"
            case (.external, _): "§ extern X"
            }
    }

    func spec(_ attribute: String) -> String { template.replacingOccurrences(of: "§", with: attribute) }
}

extension AttributeName {
    /// The switch has no default, so a new attribute does not compile until it has samples.
    var samples: [AttributeSample] {
        typealias Sample = AttributeSample
        func onBoth(_ attributes: String...) -> [Sample] {
            attributes.flatMap { [Sample(.service, $0), Sample(.endpoint, $0)] }
        }
        func styled(_ styles: [ParameterStyle], _ type: String? = nil) -> [Sample] {
            [Sample(.parameter, "@\(rawValue)(\"u\")", without: "@\(rawValue)", in: type)]
                + styles.map { Sample(.parameter, "@\(rawValue)(style: \($0))", without: "@\(rawValue)", in: type) }
        }
        func withArrays() -> [Sample] {
            ParameterStyle.allCases.filter { $0 != .deep }.map {
                Sample(
                    .parameter, "@\(rawValue)(style: deep, arrays: \($0))", without: "@\(rawValue)(style: deep)",
                    in: "M")
            }
        }
        switch self {
        case .url: return onBoth(#"@url("https://example.com")"#)
        case .header:
            return onBoth(#"@header("X-A", "1")"#) + [Sample(.parameter, #"@header("userId")"#, without: "@query")]
        case .token:
            return [#""L""#, #"scheme: "Token""#, #"header: "X-Key""#, #"query: "key""#].map {
                Sample(.service, "@token(\($0))", without: "@token", in: "@auth GET /a func a()")
            } + [Sample(.service, #"@token("L")"#)]
        case .auth:
            let guarded = "@auth service S { § GET /a func a(), GET /b func b(), GET /c func c(), GET /d func d() }"
            return onBoth("@auth") + [
                Sample(.endpoint, "@auth(optional)"), Sample(.endpoint, "@auth(none)", in: guarded),
                Sample(.endpoint, "@auth(session)"), Sample(.service, "@auth(session)"),
                Sample(.endpoint, "@auth(session)", in: guarded),
            ]
        case .error: return onBoth("@error(M)", "@error(404, M)", "@error(400...422, M)")
        case .empty:
            return [Sample(.endpoint, "@empty(404)"), Sample(.endpoint, "@empty(304, 404)", without: "@empty(404)")]
        case .unwrap:
            return [
                Sample(.endpoint, #"@unwrap("data")"#),
                Sample(.endpoint, #"@unwrap("data", "items")"#, without: #"@unwrap("data")"#),
                Sample(.service, #"@unwrap("data")"#, in: "GET /a func a() -> Int"),
                Sample(.endpoint, "@unwrap(none)", in: #"@unwrap("data") service S { § GET /a func a() -> Int }"#),
            ]
        case .lossy:
            return ["[Int]", "[String: Int]?", "Int?", "Int = 1"].map { Sample(.field, "@lossy", in: $0) } + [
                Sample(.endpoint, "@lossy", in: "GET /a func a() -> [M]"),
                Sample(.field, "@lossy", in: "model M { § @rest extra: [String: Int] }"),
            ]
        case .rest:
            return [
                Sample(.field, "@rest", in: "model M { a: Int, § @format(string) extra: [String: Int], b: Int }"),
                Sample(.field, "@rest", in: #"@tag("t") union U { m: M } model M { § extra: [String: JSON] }"#),
            ]
        case .json, .multipart: return [Sample(.endpoint, "@\(rawValue)", in: "POST /a func a(@field a: Int)")]
        case .stream: return [Sample(.endpoint, #"@stream(until: "end")"#, in: "GET /a func a() -> EventStream<M>")]
        case .timeout: return onBoth("@timeout(2.5)")
        case .deadline: return onBoth("@deadline(2.5)")
        case .csrf: return [Sample(.service, #"@csrf(cookie: "c", header: "X-C")"#)]
        case .secret:
            let parameters = [
                ("@query", "Int"), ("@body", "M"), ("@body", "Data"), ("@field", "Int"), ("@file", "Upload"),
                (#"@header("X-A")"#, "String"),
            ]
            return [Sample(.field, "@secret"), Sample(.field, "@secret", in: "M?")]
                + parameters.map { Sample(.parameter, "@secret " + $0, without: $0, in: $1) }
                + [Sample(.parameter, "@secret", in: "service S { GET /<a> func a(§ a: String) }")]
        case .pages:
            let types =
                "model L<T> { a: [T], b: [T], `nil`: String?, m: Meta? } model Meta { n: Int, f: Bool } model Q { c: Int? }"
            let list = types + " service S { § POST /a func a(@query n: Int = 0, body: Q?) -> Paged<L<Meta>> }"
            return [
                "url: `nil`", #"url: header("X-Next")"#, "cursor: n, next: m.n",
                #"cursor: body.c, next: header("X-Next")"#,
                "cursor: n, last: n, more: m.f", "page: n, totalPages: m.n", #"offset: n, total: header("X-Total")"#,
            ].map { Sample(.endpoint, "@pages(items: a, \($0))", without: "@pages(items: a)", in: list) } + [
                Sample(.endpoint, "@pages(items: b)", without: "@pages(items: a)", in: list),
                Sample(
                    .endpoint, "@pages(items: a) GET /a func a() -> Paged<L<Int>>",
                    without: "GET /a func a() -> L<Int>", in: types + " service S { § }"),
                Sample(.endpoint, "Paged<[Int]?>", without: "[Int]?", in: "service S { GET /a func a() -> § }"),
            ]
        case .retry: return [Sample(.service, "@retry(2)"), Sample(.endpoint, "@retry(2)", in: "GET /a func a()")]
        case .redirects: return onBoth("@redirects(none)")
        case .idempotent: return [Sample(.endpoint, "@idempotent")]
        case .mockable: return [Sample(.service, "@mockable")]
        case .query:
            return styled(ParameterStyle.allCases) + withArrays() + [Sample(.parameter, "@query", without: "@field")]
        case .cookie: return [Sample(.parameter, #"@cookie("userId")"#, without: #"@header("userId")"#)]
        case .body:
            return [Sample(.parameter, "@body", without: "@query")]
                + ["form", #""application/merge-patch+json""#, #"key: "m""#].map {
                    Sample(.parameter, "@body(\($0))", without: "@body", in: "M")
                }
        case .field:
            let stated = #"@json POST /a func a(@field("userId") userId: Int)"#
            let part = "service S { @multipart POST /a func a(§ ids: [Int]) }"
            return styled(ParameterStyle.allCases) + withArrays() + [
                Sample(.parameter, #"@field(type: "application/json")"#, without: "@field", in: part),
                Sample(.endpoint, stated, without: "@json POST /a func a(@field userId: Int)", in: ""),
            ]
        case .file:
            return styled([.brackets, .indexed], "[Upload]") + [
                Sample(.parameter, "@file", without: "@field", in: "Data"),
                Sample(.parameter, #"@file(type: "text/csv")"#, without: "@file", in: "Upload"),
            ]
        case .keys:
            return KeyStyle.allCases.map { Sample(.model, "@keys(\($0.rawValue))") } + [
                Sample(.service, "@keys(snake_case)")
            ]
        case .key:
            return [
                Sample(.field, #"@key("u")"#), Sample(.field, #"@key("userId")"#), Sample(.variant, #"@key("b")"#),
                Sample(.variant, #"@key("a", "b")"#),
            ]
        case .example:
            let types = #" enum E { a = "b" } @tag("t") union U { n } extern X"#
            let values = [
                (#""Ada""#, "String"), ("[.a]", "[E]?"), (".n", "U"), ("nil", "Int?"), ("1", "Patch<Int>"),
                (#"["a": [1]]"#, "X"),
                (#""2020-02-11T09:30:00Z""#, "Date"), (#""mailto:a@example.com""#, "URL"),
            ]
            return values.map { Sample(.field, "@example(\($0))", in: "model M { § a: \($1) }" + types) } + [
                Sample(.field, "@example(9.90)", in: "model M { § @format(string) a: Decimal }"),
                Sample(.field, #"@example(["a": 1])"#, in: "model M { § @rest a: [String: Int] }"),
                Sample(.external, #"@example("1c")"#, in: "§ extern X\nmodel M { a: [X] }"),
                Sample(.external, #"@example("1c")"#, in: "§ extern X\nunion U { a: X }"),
            ]
        case .id: return [Sample(.field, "@id")]
        case .format:
            let formats = [
                ("seconds", "Date"), ("milliseconds", "Date"), ("http", "Date"), (#"zone: "UTC""#, "[Date]?"),
                (#""dd.MM.yyyy HH:mm", zone: "Europe/Berlin""#, "Date"), (#""yyyyMMdd""#, "Day"), ("string", "Decimal"),
                ("string", "Bool = true"), ("number", "Bool"), ("base64url", "Data"),
            ]
            let uses = [
                "model M { a: [A] }", "model M { a: P<A> } model P<T> { t: T }", "union U { a: A }",
                "model M { ...P<A> } model P<T> { t: T }", #"@tag("t") union U { p: P<A> } model P<T> { v: T }"#,
                "service S { GET /a func a() -> [A] }", "service S { GET /a func a() -> EventStream<A> }",
                "service S { WS /a func a() -> Socket<Int, A> }", "service S { @error([A]) GET /a func a() }",
            ]
            var samples = formats.flatMap { format, type in
                [
                    Sample(.field, "@format(\(format))", in: type),
                    Sample(.parameter, "@query @format(\(format))", without: "@query", in: type),
                ]
            }
            samples += uses.map { Sample(.alias, "@format(string)", in: "§ alias A = Int \n" + $0) }
            samples += uses.map {
                Sample(.field, #"dates zone: "UTC""#, in: "§\n" + $0.replacingOccurrences(of: "A", with: "Date"))
            }
            return samples + [
                Sample(.field, "@format(rfc3339)", in: "dates seconds \n model M { § a: Date }"),
                Sample(.field, "@format(http)", in: "@format(seconds) alias A = Date \n model M { § a: A }"),
            ]
        case .closed:
            return [Sample(.enumeration, "@closed"), Sample(.union, #"@closed @tag("t")"#, without: #"@tag("t")"#)]
        case .tag: return [Sample(.union, #"@tag("t")"#), Sample(.union, #"@tag("t")"#, without: #"@tag("u")"#)]
        case .deprecated:
            return [.endpoint, .model, .field].flatMap {
                [Sample($0, "@deprecated"), Sample($0, #"@deprecated("why")"#)]
            }
        case .allow:
            return AttributeDefinition.Place.allCases.map {
                let role = $0 == .parameter ? "@query" : ""
                return Sample($0, #"@allow("missing-docs", "why") "# + role, without: role)
            }
        }
    }
}
