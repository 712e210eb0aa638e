import Foundation
import SnowJSON
import SnowSemantics
import SnowSyntax
import SnowTraffic
import SpecSupport
import TestSupport
import XCTest

/// Compiles an API, and holds the samples of its types to the export, and `snow verify` to the generated client.
final class VerifyAgreementTests: XCTestCase {
    private static let texts = [
        "", " ", "a", "b", "nothing", "true", "1", "-1", "+01", "1.0", "1.5", "1e2", "1e999", "1e-999", "3000000000",
        "0x10", "NaN", "nan", "-Infinity", "1,5",
        "2020-02-11", "2020-02-30", "0000-02-29", "2020-2-1", "2020-02-11T09:30:00Z", "2020-02-11 23:59:60.5+0100",
        "2020-02-11t09:30:00-01",
        "2020-02-11T09:30:00", "2020-02-11T09:30", "2020-02-11T09:30Z", "2020-02-11T24:00:00Z", "2020-02-11T09:30:00.Z",
        "2020-02-11T09:30:00+1",
        "Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994",
        "Sun, 31 Nov 1994 08:49:37 GMT",
        "mon 1 jan 69 12:00:00.1 pm Z", "Mon 1 Jan 69 13:00:00.1 PM Z", "29.02.2021 o'clock", "29.02.2020 O'CLOCK",
        "3FA85F64-5717-4562-b3fc-2c963f66afa6",
        "3fa85f6457174562b3fc2c963f66afa6", "QQ==", "QQ=", "QQ", "Q", "QUI=", "QUJD", "a-_b", "a+/b", "QQ==QQ==",
        "QU JD", "https://a.example/a b?é#c#d", "/a", "#",
        "https://a b/", "https://a:b/", "https://[::1]:8/", "https://[a/", "https://u:p@a/", "https://é.example/",
        "12:30", "a:b", "a b:c", "a_b:c", ":a", "//a", "%", "https://",
    ]
    private static let values =
        texts.map(StringLiteral.json) + [
            "null", "true", "false", "0", "1", "2", "-1", "-0", "01", "1.0", "1.5", "0.5", "1.", "-", "1e2", "1E+2",
            "1e39", "1e-60", "1e200", "1e-200", "1e999", "1e-999",
            "2147483648", "9223372036854775808", "18446744073709551616", "1e18", "1e19", "[]", "[1]", "[null]",
            "[0.5,]", "[[1, \"a\"]]", "{}", #"{"a": 1}"#,
            #"{"type": "other"}"#, #"{"n": 2}"#, #"{"n": 2.0, "n": 3}"#, #"{"\ud800": 1}"#, #""\ud800""#, #""\x""#,
            "\"\t\"", #""\u0061""#, "nul",
        ]

    /// With raw text in the place of one value, or without one member, or with one more.
    private func mutated(_ value: JSONValue, _ random: inout SeededRandom) -> JSONValue {
        switch value.kind {
        case .array(var elements) where !elements.isEmpty && random.chance(85):
            let index = random.below(elements.count)
            elements[index] = mutated(elements[index], &random)
            return .array(elements)
        case .object(var members) where !members.isEmpty && random.chance(92):
            let index = random.below(members.count)
            switch random.below(10) {
            case 0: members.remove(at: index)
            case 1:
                members.insert(
                    .init(random.pick(["new", members[index].key]), JSONValue(.number(random.pick(Self.values)))),
                    at: random.below(members.count))
            default: members[index].value = mutated(members[index].value, &random)
            }
            return JSONValue(.object(members))
        default:
            return JSONValue(.number(random.pick(Self.values)))
        }
    }

    /// `folder` has the specs in `specs`.
    private func assertAgreement(in folder: ScratchFolder, mutations: Int, _ label: String) throws {
        guard let python = OpenAPISamples.python else { throw XCTSkip(OpenAPISamples.noPython) }
        func checked() throws -> API {
            try SpecSupport.api(
                of: folder.list("specs").map { SourceFile(path: $0, text: try folder.read("specs/\($0)")) })
        }
        let types = try checked().types.filter { $0.model?.genericParameters.isEmpty != false }
        // An alias of a scalar has no `sample()` of its own.
        let roots = types.enumerated().map {
            $1.isAlias ? "model Root\($0) { value: \($1.qualifiedName) }\n" : "alias Root\($0) = \($1.qualifiedName)\n"
        }
        try folder.write(roots.joined() + "service Probe {}\n", to: "specs/Roots.snow")
        try folder.runSnow("generate", "specs", "--output", "swift", exits: 0)
        var files = try Dictionary(
            uniqueKeysWithValues: folder.list("swift").map { ($0, try folder.read("swift/\($0)")) })
        files["main.swift"] = """
            import Foundation
            import SnowRuntime
            import SnowTesting
            func decoded<T: _Model>(_ type: T.Type, _ text: String) async -> T? {
                let transporter = TestTransporter(responses: [.success(.init(data: Data(text.utf8)))])
                let service = ProbeService(baseUrl: URL(string: "https://example.com")!, transporter: transporter)
                return try? await service._client.value(_Call("probe", .get, "/", [])) as T
            }
            func printSamples<T: _Model>(_ type: T.Type, _ number: Int) async throws {
                for sample in T.samples(3) {
                    let text = String(decoding: try JSONEncoder().encode(sample), as: UTF8.self)
                    let copy = await decoded(type, text)
                    precondition(copy == sample, "\\(type) does not decode to itself")
                    Swift.print("Root\\(number)", text)
                }
            }
            func decodes<T: _Model>(_ type: T.Type, _ text: String) async -> Bool { await decoded(type, text) != nil }
            func root(_ number: Int) -> any _Model.Type {
                switch number {
                \(types.indices.map { "case \($0): Root\($0).self" }.joined(separator: "\n"))
                default: fatalError()
                }
            }
            if CommandLine.arguments.count > 1 { for number in 0..<\(types.count) { try await printSamples(root(number), number) } }
            while let number = readLine(), let text = readLine() { print(await decodes(root(Int(number)!), text)) }
            """
        let program = try SwiftCompiler.program(files)
        let printed = try shell([program.path(of: "program"), "samples"])
        XCTAssertEqual(printed.status, 0, "\(label): \(printed.errors.prefix(2000))")
        try folder.runSnow("export", "specs", "--output", "export.json", exits: 0)
        let judged = try shell(
            [python, "\(Project.root)/Tests/Scripts/validate_samples.py", folder.path(of: "export.json")],
            input: printed.output)
        XCTAssertEqual(judged.transcript, "exit 0\n\(3 * types.count)\n", label)

        var random = SeededRandom(seed: 17)
        let samples = try printed.output.split(separator: "\n").map { line in
            (
                root: Int(line.dropFirst(4).prefix { $0 != " " })!,
                value: try JSONValue(parsing: Array(line.drop { $0 != " " }.utf8))
            )
        }.filter { $0.value.text().utf8.count < 4000 }
        let cases = (0..<fuzzRounds(mutations)).map { _ in
            let (root, value) = random.pick(samples)
            return (root: root, text: mutated(value, &random).text())
        }
        let verdicts = try shell([program.path(of: "program")], input: cases.map { "\($0)\n\($1)\n" }.joined()).output
            .split(separator: "\n")
        XCTAssertEqual(verdicts.count, cases.count, label)
        XCTAssertEqual(Set(verdicts), ["true", "false"], label)

        let api = try checked()
        let declared = Dictionary(uniqueKeysWithValues: api.types.map { ($0.qualifiedName, $0) })
        var disagreements: [String] = []
        for (root, group) in Dictionary(grouping: zip(cases, verdicts), by: \.0.root) {
            let (verification, type) = (Verification(api), declared["Root\(root)"]!)
            for ((_, text), verdict) in group {
                let before = verification.failedCount
                let isRead =
                    (try? verification.check(
                        values: TrafficFile(name: "t", contents: Array(text.utf8)),
                        as: TypeUse(.declared(type.id, arguments: [])), at: type.symbol.location)) != nil
                if String(isRead && verification.failedCount == before) != verdict {
                    disagreements.append("\(types[root].qualifiedName), client \(verdict): \(text)")
                }
            }
        }
        XCTAssertEqual(
            disagreements.count, 0,
            "\(label)\n" + disagreements.sorted { $0.count < $1.count }.prefix(40).joined(separator: "\n"))
    }

    func testEveryWayToReadAValue() throws {
        let folder = try ScratchFolder(["specs/Wire.snow": Project.read("Tests/SnowBuildTests/Fixtures/Wire.snow")])
        try assertAgreement(in: folder, mutations: 20_000, "Wire.snow")
    }

    /// This also shows that they compile without a warning.
    func testRealDocuments() throws {
        guard let paths = try OpenAPISamples.realDocuments() else { throw XCTSkip(OpenAPISamples.noDocuments) }
        for path in paths {
            let folder = try ScratchFolder()
            try folder.runSnow("import", path, "--infer", "--output", "specs", exits: 0)
            try folder.runSnow("lint", "specs", exits: 0)
            try assertAgreement(in: folder, mutations: 3000, path)
        }
    }
}
