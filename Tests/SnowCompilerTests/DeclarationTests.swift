import SnowSemantics
import SpecSupport
import XCTest

final class DeclarationTests: XCTestCase {
    func testSwiftsLiteralTypesCannotAllBeHiddenBesideAUnion() throws {
        for union in [
            #"@closed @tag("t") union U: Int { @key(1) a }"#, #"@tag("t") union U { a }"#, "union U { a: Int }",
        ] {
            assertRefused(
                "model «IntegerLiteralType» {} enum FloatLiteralType {} " + union, .reservedName)
            _ = try api("alias IntegerLiteralType = Int, model FloatLiteralType {} " + union)
        }
        _ = try api("model IntegerLiteralType {} model FloatLiteralType {}")
    }

    func testUnknownNamesGetTheNearestOne() {
        assertRefused(
            "model Post {}\nmodel M { a: [«Psot»] = [1] }", .unknownType, says: "did you mean 'Post'?", fixed: "Post")
        assertRefused("model M { a: «string» }", .unknownType, fixed: "String")
        assertRefused("model M { a: «Boolean» }", .unknownType, fixed: "Bool")
        assertRefused("model M { a: «Array»<Int> }", .unknownType, says: "'[T]'")
        assertRefused("model M { a: «Money» }", .unknownType, says: "extern Money")
        assertRefused("model M { enum State { a } }\nalias A = M.«Stat»", .unknownType, fixed: "State")
        assertRefused("model M { a: Snow.«Dat» }", .unknownType)
        assertRefused("alias A = «Nope»\nmodel M { a: A = 1, b: [A] }", .unknownType)
        assertRefused("«@mockabel» service S {}", .unknownAttribute, says: "'@mockable'", fixed: "@mockable")
        assertRefused("keys «snakecase»", .invalidArgument, fixed: "snake_case")
    }

    func testAttributesAreHeldToTheTable() {
        assertRefused("«@closed» model M {}", .misplacedAttribute, says: "an enum or a union")
        assertRefused(#"enum E { «@key»("b") a }"#, .misplacedAttribute, says: "name = ")
        assertRefused("@mockable «@mockable» service S {}", .duplicateAttribute, noteAt: "@mockable")
        assertRefused("keys snake_case\n«keys kebab_case»", .duplicateAttribute)
        assertRefused("@keys(«snak_case») model M {}", .invalidArgument, fixed: "snake_case")
        assertRefused(#"@keys(«"snake_case"») model M {}"#, .invalidArgument, fixed: "snake_case")
        assertRefused("«@keys» model M {}", .invalidArgument, says: "@keys(snake_case)")
        assertRefused("@mockable(«1») service S {}", .invalidArgument)
        assertRefused(#"@token("a", «schem»: "B") service S {}"#, .invalidArgument, fixed: "scheme")
        assertRefused(#"@token("a", header: "H", query: «"q"») service S {}"#, .invalidArgument)
        assertRefused(#"@timeout(«"3"») service S {}"#, .invalidArgument, says: "a number")
        assertRefused("@timeout(«0») service S {}", .outOfRange)
        assertRefused("@retry(«-1») service S {}", .outOfRange)
        assertRefused("model M { «@format(seconds)» a: Int }", .misplacedAttribute)
        assertRefused("«@tga»(\"t\") union U { a: M, b }\nmodel M {}", .unknownAttribute)
    }

    func testDuplicatesPointAtBothPlaces() {
        assertRefused("model A {}\nenum «A» { a }", .duplicateName, noteAt: "A")
        assertRefused("service A {}\nservice «A» {}", .duplicateName, noteAt: "A")
        assertRefused("model M { a: Int, «a»: String }", .duplicateName, noteAt: "a")
        assertRefused("model M<T> { model «T» {} }", .duplicateName, noteAt: "T")
        assertRefused("enum E { a, «a» }", .duplicateName, noteAt: "a")
        assertRefused("union U { a: Int, «a»: Bool }", .duplicateName, noteAt: "a")
        assertRefused(endpoint("GET /a func f()\nGET /b func «f»()"), .duplicateName, noteAt: "f")
        assertRefused("model A { a: Int }\nmodel B { ...A, «a»: Int }", .duplicateName, noteAt: "...A")
        assertRefused(
            "@keys(snake_case) model M { userId: Int, «userID»: Int }", .duplicateKey, says: "user_id", noteAt: "userId"
        )
        assertRefused(#"enum E { a = "b", «b» }"#, .duplicateKey, noteAt: #""b""#)
        assertRefused(#"@tag("t") union U: Int { @key(0, 1) a, @key(«1») b }"#, .duplicateKey, noteAt: "1")
        assertRefused("model M { @id a: Int, @id «b»: Int }", .duplicateAttribute, noteAt: "a")
    }

    func testGeneratedNamesAreReserved() {
        assertRefused("service Blog {}\nmodel «Blog» {}", .duplicateName, noteAt: "Blog")
        assertRefused(
            "model «BlogService» {}\nservice Blog {}", .reservedName, says: "'BlogService'", "class", noteAt: "Blog")
        assertRefused("@mockable service Blog {}\nalias «BlogServiceMock» = Int", .reservedName, says: "mock")
        assertRefused("service BlogService {}\nmodel «BlogServiceImpl» {}", .reservedName)
        assertRefused("service Blog {}\nservice «BlogService» {}", .reservedName)
        assertRefused(endpoint("GET /a func «with»()"), .reservedName, says: "'with'")
        assertRefused(endpoint("GET /a func «signOut»()"), .reservedName, says: "'signOut'")
        assertRefused(endpoint("GET /a func f(@query «_queryItems»: Int)"), .reservedName)
        for name in ["Swift", "Foundation", "SnowRuntime", "_SnowTop_A", "_"] {
            assertRefused("model «\(name)» {}", .reservedName)
        }
        assertRefused("model M<«Swift»> {}", .reservedName)
        assertRefused("extern «Self»", .reservedName)
        assertRefused("model M { id: Int, @id «number»: Int }", .reservedName, noteAt: "id")
    }

    func testCyclesAreNamed() {
        assertRefused("alias «A» = [B]\nalias B = A?\nmodel M { a: A }", .cycle, says: "A -> B -> A")
        assertRefused("model «A» { ...B }\nmodel B { ...A, b: Int }", .cycle, says: "A -> B -> A")
        assertRefused("model «A» { a: A }", .cycle, says: "A -> A")
        assertRefused("model C { a: A }\nmodel «A» { b: B }\nmodel B { a: A }", .cycle, says: "A -> B -> A")
        assertRefused("model «A» { w: W<W<A>> }\nmodel W<T> { t: T }", .cycle)
        assertRefused("model «A» { u: U }\nunion U { a: A }", .cycle, says: "A -> U -> A")
        assertRefused("union «U» { u: U }", .cycle)
        assertRefused("union «U» { v: V?, i: Int }\nunion V { u: U }", .cycle, says: "U -> V -> U")
        assertRefused("model G<T> { «n»: G<[T]>? }", .cycle, says: "G -> G<[T]>?")
        assertRefused("model G<T> { «n»: [H<T?>] }\nmodel H<T> { g: G<T> }", .cycle)
        assertRefused("model M { a: Int?«?» }", .invalidType, fixed: "")
        assertRefused("alias A = Int?\nmodel M { a: A«?» }", .invalidType)
    }

    func testTypesMustSuitTheirPlace() {
        for type in [
            "«Upload»", "«[Upload]»", "«Download»", "«Response<Int>»", "«Void»", "[«Patch<Int>»]", "«Patch<Int>»?",
            "Patch<«Int?»>", "[«Int»: Int]", "«Int»<Int>", "«P»", "P<«Upload»>",
        ] {
            assertRefused("model M { a: \(type) }\nmodel P<T> {}", .invalidType)
        }
        assertRefused(
            "model Response {}\n" + endpoint("GET /a func f() -> «Response»<Int>"), .invalidType, says: "Snow.Response")
        assertRefused("model P<T> { model N { t: «T» } }", .invalidType)
        assertRefused("model M { ...«Int» }", .invalidType)
        assertRefused("model M { const «a»: Int }", .invalidDeclaration)
        assertRefused("enum E: «Double» { a = 1.5 }", .invalidType)
        assertRefused("enum E: Int { a = 1, «b» }", .invalidDeclaration)
        assertRefused("enum E { a = «1», b }", .typeMismatch)
        assertRefused("@closed enum «E» {}", .invalidDeclaration)
        assertRefused("union U { a: Int, «b», c }", .invalidDeclaration, says: "@tag")
        assertRefused(#"@tag("t") union U { a: «Int» }"#, .invalidType)
        assertRefused("@tag(\"t\") union U { a: «A» }\nmodel A { t: Int }", .typeMismatch, noteAt: "t")
        assertRefused(
            "@tag(\"t\") union U { a: «A» }\nmodel A { const t: String = \"b\" }", .typeMismatch, says: #""b""#)
    }

    private func boxed(_ text: String) throws -> [String] {
        try api(text).types.filter { $0.model?.isBoxed == true }.map(\.symbol.name)
    }

    func testOnlyAModelWithAnOptionalEdgeOnACycleIsBoxed() throws {
        XCTAssertEqual(try boxed("model N { next: N?, o: O? }\nmodel O { all: [O], byName: [String: O] }"), ["N"])
        XCTAssertEqual(try boxed("model A { b: B }\nmodel B { a: A? }"), ["B"])
        XCTAssertEqual(try boxed("model A { b: Patch<B> }\nmodel B { a: A }"), ["A"])
        XCTAssertEqual(try boxed("model A { u: U }\nunion U { a: A, i: Int }"), [])
        XCTAssertEqual(
            try boxed("model A { w: W<A>? }\nmodel B { l: L<B> }\nmodel W<T> { t: T }\nmodel L<T> { t: [T] }"), ["A"])
    }

    func testAModelThatWouldHoldMoreThanSixteenValuesIsBoxed() throws {
        func model(_ name: String, _ count: Int, _ more: String = "") -> String {
            "model \(name) { \((0..<count).map { "f\($0): Int\n" }.joined()) \(more) }\n"
        }
        XCTAssertEqual(try boxed(model("Fits", 16) + model("Large", 17) + model("Holder", 15, "l: Large")), ["Large"])
        XCTAssertEqual(
            try boxed(
                model("Over", 1, "a: Half?, b: Patch<Alias>") + model("Lists", 1, "a: [Half], b: [Half]")
                    + model("Half", 8) + "alias Alias = Half"), ["Over"])
        XCTAssertEqual(try boxed("model Pair<T> { a: T, b: T? }\nmodel Page<T> { a: [T], next: Int }"), ["Pair"])
        let doubling = (0..<12).map { "model M\($0) { a: M\($0 + 1)?, b: M\($0 + 1)? }\n" }.joined() + "model M12 {}"
        XCTAssertEqual(try boxed(doubling), ["M2", "M7"])
    }

    func testKeysComeFromTheNearestStyle() throws {
        let checked = try api(
            """
            keys kebab_case
            model A { fromFile: Int }
            @keys(snake_case) model B { ...A, ownKey: Int, @key("X") stated: Int, model C { innerKey: Int } }
            """)
        XCTAssertEqual(
            checked.types.flatMap { $0.model?.fields.map(\.wireKey) ?? [] },
            ["from-file", "from-file", "own_key", "X", "inner_key"])
        let keys = [
            "userID": "user_id", "URLValue": "url_value", "userIDs": "user_ids", "line2Text": "line2_text",
            "_id": "_id", "a_b": "a_b", "isAUser": "is_a_user", "__": "__",
        ]
        for (name, key) in keys { XCTAssertEqual(KeyStyle.snakeCase.key(for: name), key) }
        XCTAssertEqual(KeyStyle.pascalCase.key(for: "userID"), "UserId")
    }

    func testADeclaredNameWinsOverABuiltInOne() throws {
        let checked = try api("model M { a: Date, b: Snow.Date }\nmodel Date {}")
        XCTAssertEqual(
            checked.types[0].model?.fields.map(\.type.resolved),
            [.declared(checked.types[1].id, arguments: []), .scalar(.date)])
    }
}
