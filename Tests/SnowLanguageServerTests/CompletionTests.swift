import SnowSemantics
import SnowSyntax
import XCTest

@testable import SnowLanguageServer

final class CompletionTests: XCTestCase {
    private let types = """
        enum Status { draft, live }
        alias Statuses = [Status]
        model Issue { enum State { open, closed } }
        @tag("t") union Pet { cat: Issue, none }

        """

    private func labels(_ text: String) -> [String] {
        let marked = Marked(types + text)
        let cursor = Cursor(at: marked.offset, in: marked.source)
        return Completer(cursor: cursor, analysis: marked.analysis).completions().map(\.label)
    }

    private func attributes(on place: AttributeDefinition.Place) -> [String] {
        AttributeDefinition.all(on: place).map(\.name.rawValue)
    }

    /// Each case is also tried with all that follows the cursor cut off, unless that decides the answer.
    private func check(_ cases: [(String, [String])], alsoCutOff: Bool = true, line: UInt = #line) {
        for (text, expected) in cases {
            XCTAssertEqual(labels(text), expected, text, line: line)
            let cut = text.prefix { $0 != "|" } + "|"
            if alsoCutOff { XCTAssertEqual(labels(String(cut)), expected, String(cut), line: line) }
        }
    }

    func testFormatsAndZones() {
        check([
            ("dates |", ["http", "seconds", "milliseconds", "rfc3339", "zone:"]), ("dates \"yyyyMMdd\", |", ["zone:"]),
            ("model M { @format(|) a: Int }", ValueFormat.words.flatMap(\.spelling) + ["zone:"]),
        ])
        check(
            [("dates zone: \"Eu|\"", TimeZones.names), ("model M { @format(zone: \"|\") a: Date }", TimeZones.names)],
            alsoCutOff: false)
    }

    func testTheNamesInPages() {
        func paged(_ attributes: String) -> String {
            """
            model Base { meta: Meta? }, model Meta { next: String }, model L<T> { ...Base, rows: [T] }, alias A = L<Meta>
            service S {
                \(attributes)
                POST /a
                func a(@query after: String?, body: Meta) -> Paged<A>
            }
            """
        }
        let rows = [
            ("@pages(items: |)", ["meta", "rows"]), ("@pages(items: rows, next: m|)", ["meta", "rows", "header"]),
            ("@pages(next: meta.|)", ["next"]), ("@pages(cursor: |)", ["after", "body"]),
            ("@pages(cursor: body.n|)", ["next"]),
            ("@pages(last: |, items: rows)", ["next"]), (#"@pages(next: header("X"), cursor: |)"#, ["after", "body"]),
            (#"@pages(next: header("X")) @|"#, attributes(on: .endpoint).filter { $0 != "pages" }),
        ]
        check(rows.map { (paged($0), $1) }, alsoCutOff: false)
    }

    func testAttributesSuitThePlace() {
        check([
            ("model M {\n  @|\n  a: Int\n}", attributes(on: .field)),
            ("model M { a: Int, @ke| }", attributes(on: .field)),
            ("enum E { @| }", ["allow"]),
            ("union U {\n  @|\n}", attributes(on: .variant)),
            ("service S {\n  @|\n  GET /a\n  func a()\n}", attributes(on: .endpoint)),
            ("service S {\n  GET /a\n  func a()\n\n  @au|\n}", attributes(on: .endpoint)),
            ("service S {\n  GET /a/<id>\n  func a(id: Int, @|)\n}", attributes(on: .parameter)),
            ("service S {\n  GET /a\n  func a(\n    @q| b: Int\n  )\n}", attributes(on: .parameter)),
            ("service S {\n  @auth(none) @| }", attributes(on: .endpoint).filter { $0 != "auth" }),
        ])
        check(
            [
                ("@|\nservice S {}", attributes(on: .service)),
                ("@u|\n@mockable @error(Issue) service S {}", attributes(on: .service).filter { $0 != "mockable" }),
                ("@|\nmodel M {}", attributes(on: .model)),
                ("model M {\n  @|\n  enum E {}\n}", attributes(on: .enumeration)),
                ("model M {\n  @|\n  model: Int\n}", attributes(on: .field)),
                ("model M { @a| ...Issue }", ["allow"]),
            ], alsoCutOff: false)
        XCTAssertTrue(Set(labels("@|")).isSuperset(of: ["url", "keys", "tag", "closed"]))
        XCTAssertFalse(labels("@|").contains("query"))
    }

    func testAttributeArguments() {
        let styles = KeyStyle.allCases.map(\.rawValue)
        check([
            ("@keys(|) model M {}", styles),
            ("keys sn|", styles),
            ("service S { @auth(o|) }", ["optional", "none", "session"]),
            ("@token(\"a\", scheme: \"b\", |) service S {}", ["header:", "query:"]),
            ("service S { POST /a func a(@body(|) b: Issue) }", ["form", "key:"]),
            ("service S { POST /a func a(@file(style: |) b: [Data]) }", ["brackets", "indexed"]),
            ("@url(\"|\") service S {}", []),
            ("@allow(\"a\", \"|\") model M {}", []),
        ])
        XCTAssertTrue(labels("@allow(\"unu|\", \"why\") model M {}").contains("unused-type"))
    }

    func testExamples() {
        check(
            [
                ("model M { @example(|) s: Status }", [".draft", ".live"]),
                ("model M { @example([.d|]) s: Statuses }", ["draft", "live"]),
            ], alsoCutOff: false)
    }

    func testDefaults() {
        check([
            ("model M { s: Status = .| }", ["draft", "live"]),
            ("model M {\n  s: Status? = |\n  t: Int\n}", [".draft", ".live", "nil"]),
            ("model M { s: Issue.State = .o| }", ["open", "closed"]),
            ("model M { s: Statuses = [.draft, .|] }", ["draft", "live"]),
            ("model M { s: [String: Status] = [\"a\": |] }", [".draft", ".live"]),
            ("model M { s: [String: Status] = [|] }", []),
            ("model M { p: Pet = .| }", ["none"]),
            ("model M { b: Bool = t| }", ["true", "false"]),
            ("model M { enum Status { inner }, s: Status = .| }", ["inner"]),
            ("alias A = B, alias B = A, model M { a: A = .| }", []),
            ("service S {\n  GET /a\n  func a(@query b: Int = 1, @query s: Status = .|)\n}", ["draft", "live"]),
            ("enum E { a = | }", []),
        ])
        check([("service S {\n  GET /a/<s=.|>\n  func a(s: Status)\n}", ["draft", "live"])], alsoCutOff: false)
    }

    func testPlaceholders() {
        let function = "\n  func a(id: Int, name: String, @query q: Int?)\n}"
        check(
            [
                ("service S {\n  GET /a/<|" + function, ["id", "name"]),
                ("service S {\n  GET /a/<|>" + function, ["id", "name"]),
                ("service S {\n  GET /a/<id>/<na|>/b" + function, ["id", "name"]),
                ("service S {\n  GET /a/<id><|" + function, ["id", "name"]),
                ("service S {\n  PUT <|>" + function, ["id", "name"]),
            ], alsoCutOff: false)
        check([
            ("service S {\n  GET /a/<id>/<name>\n  func a(|)\n}", ["id", "name"]),
            ("service S {\n  GET /a/<id>/<name>\n  func a(id: Int, n|)\n}", ["name"]),
        ])
    }

    func testTypesSuitThePlace() {
        let values = ["Status", "Statuses", "Issue", "Pet", "Int", "Day"]
        let cases: [(text: String, offered: [String], withheld: [String])] = [
            ("model M { a: | }", values + ["Patch", "M"], ["Upload", "Response", "State"]),
            ("model M { a: Int = 1\n b: [St|", values, ["Patch"]),
            ("model M<T> { a: [String: |] }", values + ["T"], []),
            ("model M<T> { model N { a: | } }", values + ["N"], ["T"]),
            ("union U { a: | }", values, ["Patch"]),
            ("alias A = |", values + ["Response"], []),
            ("alias A = [|", values, []),
            ("@error(404, |) service S {}", values, ["Response", "S"]),
            ("service S { POST /a func a(@file b: |) }", values + ["Upload"], ["Download"]),
            (
                "service S { GET /a/<b=1> func a(b: Int) -> | }", values + ["Download", "Response"],
                ["Upload", "Patch"]
            ),
            ("service S { WS /a func a() -> Socket<Int, |> }", values, []),
            ("model Upload {} service S { POST /a func a(@file b: U|", ["Upload", "Snow.Upload"], []),
        ]
        for (text, offered, withheld) in cases {
            let labels = Set(labels(text))
            XCTAssertEqual(Set(offered).subtracting(labels), [], text)
            XCTAssertEqual(labels.intersection(withheld), [], text)
        }
        check([
            ("model M { a: Issue.| }", ["State"]), ("model M { ...| }", ["Statuses", "Issue"]),
            ("enum E: | {}", ["String", "Int"]), ("model M<|> {}", []),
        ])
        XCTAssertTrue(labels("model M { a: Snow.|").contains("Date"))
    }

    func testKeywords() {
        let methods = SnowSyntax.Method.allCases.map(\.rawValue)
        check([
            ("mo|", Keywords.declarations),
            ("alias A = Int\n|", Keywords.declarations),
            ("service S {\n  |\n}", methods),
            ("service S {\n  GET /a\n  func a() -> Int\n  @auth\n  P|\n}", methods),
            ("service S {\n  GET /a/<b>\n  f|\n}", ["func"]),
            ("model M {\n  a: Int = 1\n  |\n}", ["const", "model", "enum", "union", "alias"]),
        ])
    }

    func testNothingWhereANewNameOrTextGoes() {
        let texts = [
            "model |", "model Na|me {}", "// model M { a: |\n", "/* @| */", "model M { a: String = \"@|\" }",
            "service S { GET /a.|json }", "service S { GET /a func |() }", "model M { a: Double = 1| }",
        ]
        check(texts.map { ($0, []) })
    }
}
