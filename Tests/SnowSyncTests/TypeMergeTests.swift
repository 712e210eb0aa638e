import XCTest

final class TypeMergeTests: XCTestCase {
    /// A spec whose one endpoint returns `result`.
    private func spec(_ types: String, result: String = "User") -> String {
        "service S { GET /a func a() -> \(result) }\n" + types
    }

    func testEditsAndChangesBothHold() {
        assertMerge(
            base: spec("model User { id: Int, name: String }"),
            document: spec(
                "model User { id: Int64, name: String?, @key(\"pet_name\") petName: String, pet: Pet }\nmodel Pet { owner: User? }"
            ),
            specs: spec(
                "@keys(snake_case)\nmodel Person {\n  @key(\"name\")   title: String // shown\n  @secret id: Int = 1\n}",
                result: "Person"),
            gives: spec(
                """
                @keys(snake_case)
                model Person {
                  @key("name")   title: String? // shown
                  petName: String
                  pet: Pet
                  @secret id: Int64 = 1
                }

                model Pet {
                    owner: Person?
                }
                """, result: "Person"))
    }

    func testWhatWasDeletedStaysDeleted() {
        assertMerge(
            base: spec("model User { id: Int, pet: Pet }\nmodel Pet { a: Int }"),
            document: spec("model User { id: Int, pet: [Pet] }\nmodel Pet { a: Int, b: Int }"),
            specs: spec("model User { id: Int }"))
    }

    func testWhatBothAddedIsTheUsers() {
        assertMerge(
            base: spec("model User { id: Int }"),
            document: spec("model User { id: Int, pet: Pet, pets: [Pet] }\nmodel Pet { a: Int }"),
            specs: spec("model User { id: Int, @key(\"pet\") animal: Animal? }\nmodel Animal { a: Int }"),
            gives: spec(
                "model User { id: Int, @key(\"pet\") animal: Animal?, pets: [Animal] }\nmodel Animal { a: Int }"))
    }

    func testWhatWasLeftAloneGoesWithTheTypesThatOnlyItUsed() {
        assertMerge(
            base: spec("model User { id: Int, pet: Pet }\nmodel Pet { kind: Kind }\nenum Kind { cat }\n"),
            document: spec("model User { id: Int }"),
            specs: spec(
                "model User { id: Int, pet: Pet }\nmodel Pet { kind: Kind }\nenum Kind { cat }\nmodel Mine { kind: Kind }\n"
            ),
            gives: spec("model User { id: Int }\nenum Kind { cat }\nmodel Mine { kind: Kind }\n"))
    }

    func testAConflictKeepsItsLineAndNoOther() {
        assertMerge(
            base: spec("model User { a: Int, b: Int, c: Int, d: Int = 1, e: Int }"),
            document: spec("model User { a: String, d: Int = 2, e: Bool }"),
            specs: spec("model User { a: Double, /* needed */ b: Int, c: Int, d: Int = 3, e: Int }"),
            gives: spec("model User { a: Double, /* needed */ b: Int, d: Int = 3, e: Bool }"),
            conflicts: [
                ("a", "from 'Int' to 'Double'"), ("d", "another default"),
                ("b", "removes 'User.b', but you have edited it"),
            ])
    }

    func testAChangeThatTheUserMadeFirstIsNoConflict() {
        assertMerge(
            base: spec("model User { a: [Int?]?, b: Int }"), document: spec("model User { a: [Int]?, b: String }"),
            specs: spec("model User { a: [Int] = [], b: String? }"))
    }

    func testADatesLineReachesNewDatesOnlyIfItAlreadyGovernsOneOfTheDocuments() {
        assertMerge(
            base: spec("model User { a: Int, b: String, @format(http) c: Date }"),
            document: spec("model User { a: Int, b: Date, c: [Date], d: Date? }"),
            specs: "dates seconds\n" + spec("model User { a: Date, b: String, @format(http) c: Date }"),
            gives: "dates seconds\n"
                + spec(
                    "model User { a: Date, @format(rfc3339) b: Date, @format(rfc3339) c: [Date], @format(rfc3339) d: Date? }"
                ))
        assertMerge(
            base: spec("model User { a: Date }"), document: spec("model User { a: Date, b: Date }"),
            specs: "dates seconds\n" + spec("model User { a: Date }"),
            gives: "dates seconds\n" + spec("model User { a: Date, b: Date }"))
    }

    func testACopyInPlaceOfAReferenceKeepsTheEditedType() {
        let (before, own) = ("model User { a: Kind, b: Kind }\n", "model User { a: Sort, b: Sort }\nenum Sort { x }\n")
        assertMerge(
            base: spec(before + "enum Kind { x, y }"),
            document: spec("model User { a: A, b: Kind, enum A { x, y } }\nenum Kind { x, y }"), specs: spec(own))
        assertMerge(
            base: spec(before + "enum Kind { x, y }"),
            document: spec("model User { a: A, b: Kind }\nenum Kind { x, y }\nenum A { x, z }"), specs: spec(own),
            gives: spec("model User { a: A, b: Sort }\nenum Sort { x }\n\nenum A {\n    x\n    z\n}\n"))
    }

    func testWhatStaysButMayNotFitDrawsAWarning() {
        let service = "service S { POST /a func a(body: In) -> Out }\n"
        assertMerge(
            base: service + "model In { a: Int?, z: Int }\nmodel Out { b: Int?, z: Int }",
            document: service + "model In { a: Int, z: Int }\nmodel Out { b: Int, c: [String], z: Int }",
            specs: service + "model In { z: Int }\nmodel Out { c: Int, z: Int }",
            conflicts: [("In", "now requires 'a: Int' in 'In'"), ("c", "now has 'c: [String]' in 'Out'")])
    }

    func testWhatTheCheckerRefusesBecomesAConflict() {
        assertMerge(
            base: spec("model User { a: Int?, kind: Kind }\nenum Kind { cat, dog }"),
            document: spec("model User { a: Int, kind: Kind, b: Int }\nenum Kind { cat, fox }"),
            specs: spec("model User { @lossy a: Int?, kind: Kind = .dog }\nenum Kind { cat, dog }"),
            gives: spec("model User { @lossy a: Int?, kind: Kind = .dog, b: Int }\nenum Kind { cat, fox, dog }"),
            conflicts: [("a", "'@lossy'"), ("dog", "removes 'Kind.dog'")])
    }

    func testTheDocumentsRenameLeavesTheNameAndIsNoEdit() throws {
        var checkout = Checkout(
            base: spec("model User { id: Int }"), specs: ["a.snow": spec("model User { id: Int }\n")])
        try checkout.sync(with: Checkout.imported(spec("model Person { id: Int }", result: "Person")))
        XCTAssertEqual(checkout.text, spec("model User { id: Int }\n"))
        XCTAssertEqual(try checkout.sync(with: Checkout.imported(spec("", result: "Int"))).count, 0)
        XCTAssertEqual(checkout.text, spec("", result: "Int"))
    }

    func testNewNamesTakeAndHideNoneOfTheUsers() {
        assertMerge(
            base: spec("model User { a: State, c: Kind, enum Kind { x } }\nenum State { on }"),
            document: spec(
                "model User { a: Old, c: Inner, pet: Pet, b: State, d: Kind, enum State { new }, enum Inner { x } }\nenum Old { on }\nmodel Pet { a: Int }\nmodel Kind { y: Int }"
            ),
            specs: spec(
                "model User { a: State, @key(\"c\") pet: Kind, enum Kind { x } }\nenum State { on }\nmodel Pet { mine: Int }"
            ),
            gives: spec(
                """
                model User { a: State, @key("c") pet: Kind, @key("pet") pet2: Pet2, b: UserState, d: OuterKind, enum Kind { x },

                    enum UserState {
                        new
                    } }
                enum State { on }

                model Pet2 {
                    a: Int
                }

                model Kind {
                    y: Int
                }
                model Pet { mine: Int }

                alias OuterKind = Kind
                """))
    }

    func testTheUsersAliasAndGenericModelAreLookedThrough() {
        assertMerge(
            base: spec("model Users { items: [User] }\nmodel User { id: String }", result: "Users"),
            document: spec("model Users { items: [User], total: Int? }\nmodel User { id: String? }", result: "Users"),
            specs: spec("model Page<T> { items: [T] }\nmodel User { id: ID }\nalias ID = String", result: "Page<User>"),
            gives: spec(
                "model Page<T> { items: [T], total: Int? }\nmodel User { id: ID? }\nalias ID = String",
                result: "Page<User>"))
    }

    func testAFieldThatServesSeveralTypesChangesOnlyIfAllAgree() {
        func models(_ first: String, _ second: String) -> String {
            spec("model User { at: \(first), pet: Pet }\nmodel Pet { at: \(second) }")
        }
        func spread(_ type: String) -> String {
            spec("model User { ...Stamp, pet: Pet }\nmodel Pet { ...Stamp }\nmodel Stamp { at: \(type) }")
        }
        assertMerge(
            base: models("Int", "Int"), document: models("Date", "Date"), specs: spread("Int"), gives: spread("Date"))
        assertMerge(
            base: models("Int", "Int"), document: models("Date", "Int"), specs: spread("Int"),
            conflicts: [("at", "not all of them have changed")])
    }

    func testADroppedSpreadGivesWayToItsFields() {
        assertMerge(
            base: spec("model User { ...Base, c: Int }\nmodel Base { a: Int, b: Int }"),
            document: spec("model User { a: Int, b: Bool, c: Int }\nmodel Base { a: Int, b: Int }"),
            specs: spec("model User { ...Base, c: Int }\nmodel Base { @key(\"a\") first: Int, b: Int }"),
            gives: spec(
                "model User { @key(\"a\") first: Int, b: Bool, c: Int }\nmodel Base { @key(\"a\") first: Int, b: Int }")
        )
    }

    func testATypeOfAnotherKindKeepsItsName() {
        assertMerge(
            base: spec("alias User = String"), document: spec("model User { id: Int }"),
            specs: spec("// mine\nalias Person = String", result: "Person"),
            gives: spec("// mine\nmodel Person {\n    id: Int\n}", result: "Person"))
        assertMerge(
            base: spec("model User { a: Int }"), document: spec("model User { a: Bool }"), specs: spec("extern User"),
            conflicts: [("User", "here it is an extern type")])
    }

    func testCommentsFollowUnlessTheyAreTheUsers() {
        func user(_ first: String, _ second: String) -> String {
            spec("model User {\n\t/// \(first)\n\ta: Int\n\t/// \(second)\n\tb: Int\n}")
        }
        assertMerge(
            base: user("A", "B"), document: user("A2", "B2"), specs: user("A", "Mine"), gives: user("A2", "Mine"))
    }

    func testExamplesFollowUnlessTheyAreTheUsers() {
        func user(_ first: String, _ second: String) -> String {
            spec("model User {\n    \(first)\n    \(second)\n}")
        }
        assertMerge(
            base: user("@example(1) a: Int", "@example(2) b: Int"),
            document: user("@example(3) a: Int", "@example(4) b: Int"),
            specs: user("@example(1) a: Int", "@example(9) b: Int"),
            gives: user("@example(3) a: Int", "@example(9) b: Int"))
        assertMerge(
            base: user("@example(1) a: Int", "b: String"),
            document: user(#"@example("x") a: String"#, #"@example("no URL") b: String"#),
            specs: user("@example(1) a: Int", "b: URL"), gives: user(#"@example("x") a: String"#, "b: URL"))
    }

    func testATypeInAnotherModuleIsFollowedAndReported() {
        assertMerge(
            base: spec("model User { pet: Pet }\nmodel Pet { a: Int }"),
            document: spec("model User { pet: Pet, other: Pet }\nmodel Pet { a: Int, b: Int }"),
            specs: "import Models\n" + spec("model User { pet: Animal }"),
            gives: "import Models\n" + spec("model User { pet: Animal, other: Animal }"),
            conflicts: [("Animal", "adds 'b: Int' to 'Animal', which is in another module")],
            modules: ["Models": "model Animal { a: Int }"])
    }

    func testLineEndsStayAsTheyAre() {
        let crlf = { (text: String) in text.replacingOccurrences(of: "\n", with: "\r\n") }
        assertMerge(
            base: spec("model User { a: Int, b: Int }"), document: spec("model User {\n/// C.\nc: Int, b: Int }"),
            specs: crlf(spec("model User {\n  a: Int\n  b: Int\n}\n")),
            gives: crlf(spec("model User {\n  /// C.\n  c: Int\n  b: Int\n}\n")))
    }
}
