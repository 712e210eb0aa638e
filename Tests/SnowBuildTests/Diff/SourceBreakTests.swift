import Foundation
import SnowDriver
import SnowSyntax
import SpecSupport
import TestSupport
import XCTest

/// Holds "source-breaking" to the compiler: a caller of the old API stops compiling exactly when the diff says so.
///
/// All cases share one module, so `§` after a name stands for the case's number.
final class SourceBreakTests: XCTestCase {
    private struct Case {
        let old: String
        let new: String
        var readsTypes = true
    }

    /// Each is tried in both orders, with `T§` as a request and as a reply.
    private let types: [(String, String)] = [
        ("model T§ { a: Int }", "model T§ { a: Int? }"), ("model T§ { a: [Int] }", "model T§ { a: [Int?] }"),
        ("model T§ { a: Int }", "model T§ { a: Int64 }"), ("model T§ { a: Int? }", "model T§ { a: Patch<Int> }"),
        ("model T§ { a: Int }", "model T§ { b: Int?, a: Int, c: Int = 1, d: Patch<Int> }"),
        ("model T§ { a: Int }", "model T§ { a: Int, b: Int }"), ("model T§ { a: Int }", "model T§ { a: Int = 1 }"),
        ("model T§ { a: Int = 1 }", "model T§ { a: Int? = 1 }"), ("model T§ {}", "model T§ { const a: Int = 1 }"),
        ("model T§ { a: Int = 1 }", "model T§ { const a: Int = 1 }"),
        ("model T§ { const a: Int = 1 }", "model T§ { const a: Int = 2 }"),
        ("model T§ { a: Int, b: Int }", "model T§ { b: Int, a: Int }"),
        ("model T§ { a: Int }", #"model T§ { @key("a") b: Int }"#),
        ("model T§ { a: Date }", #"model T§ { @format(seconds) @deprecated("Old.") a: Date }"#),
        ("model T§ { a: Int }", "model T§ { @id a: Int }"),
        ("model T§ { @id a: Int, b: Int }", "model T§ { a: Int, @id b: Int }"),
        ("model T§ { a: Int }", "alias T§ = New§, model New§ { a: Int }"),
        ("model T§ { a: Int }", "alias T§ = P§<Int>, model P§<X> { a: X }"),
        ("model T§ { a: Int }", "model T§ { a: I§ } alias I§ = Int"),
        ("model T§ { a: Int, b: Int }", "model T§ { ...A§, b: Int } model A§ { a: Int }"),
        ("model T§ { p: P§<Int> } model P§<X> { a: X }", "model T§ { p: P§<Int> } model P§<Y> { a: Y }"),
        ("model T§ { e: E, enum E { a } }", "model T§ { e: E§ } enum E§ { a }"),
        ("enum T§ { a }", "enum T§ { a, b }"), ("enum T§ { a, b }", #"enum T§ { b, a = "A" }"#),
        ("enum T§ { a }", #"enum T§ { b = "a" }"#), ("enum T§ { a }", "@closed enum T§ { a }"),
        ("enum T§ { a }", "enum T§: Int { a = 1 }"), ("enum T§ { a }", "model T§ {}"),
        ("union T§ { a: Int }", "union T§ { a: Int, b: Bool }"), ("union T§ { a: Int }", "union T§ { a: Bool }"),
        (#"@tag("t") union T§ { a }"#, #"@tag("u") union T§ { @key("b") a }"#),
        (#"@tag("t") union T§ { a }"#, #"@tag("t") union T§ { a: A§ } model A§ {}"#),
    ]

    /// Each is tried in both orders.
    private let endpoints: [(String, String)] = [
        ("GET /a func a() -> [Int]", "GET /a func a() -> Paged<[Int]>"),
        (
            "GET /a func a(@query s: Int?) -> Paged<[Int]>",
            "@pages(offset: s) GET /a func a(@query s: Int?) -> Paged<[Int]>"
        ),
        ("", "GET /a func a()"), ("GET /a func a()", "GET /a func b()"),
        ("GET /a func a()", #"@auth @timeout(5) @header("X-A", "1") @deprecated("Old.") POST /b func a()"#),
        ("GET /a func a()", "GET /a func a() -> Int"), ("GET /a func a() -> Int", "GET /a func a() -> Int?"),
        ("GET /a func a() -> Int", "GET /a func a() -> Response<Int>"),
        ("GET /a func a() -> EventStream<Int>", "GET /a func a() -> EventStream<ServerEvent<Int>>"),
        ("GET /a func a() -> Int", #"@unwrap("a") GET /a func a() -> Int"#),
        ("GET /a func a()", "GET /a func a(@query q: Int)"),
        ("GET /a func a(@query q: Int)", "GET /a func a(@query p: Int?, @query q: Int, @query r: Int = 1)"),
        ("GET /a func a(@query _ q: Int)", "GET /a func a(@query _ p: Bool?, @query _ q: Int)"),
        ("GET /a func a(@query q: Int)", "GET /a func a(@query q: Int?)"),
        ("GET /a func a(@query q: Int)", "GET /a func a(@query q: String)"),
        ("GET /a func a(@query q: Int)", "GET /a func a(@query _ q: Int)"),
        ("GET /a func a(@query q: Int)", "GET /a func a(@query q r: Int)"),
        ("GET /a func a(@query q: Int)", #"GET /a func a(@header("X-Q") q: Int)"#),
        ("GET /<q> func a(q: Int)", "GET /<q=1> func a(q: Int)"),
        ("GET /a func a(@query p: Int, @query q: Int)", "GET /a func a(@query q: Int, @query p: Int)"),
        ("PUT /a func a(@file f: Upload)", "PUT /a func a(@file f: Upload, @file g: Upload?)"),
    ]

    private let services: [(String, String)] = [
        ("", "service S§ {}"), ("service S§ {}", "@mockable service S§ {}"),
        ("service S§ {}", #"@url("https://example.com") service S§ {}"#),
        (
            #"service S§ { @url("https://a.com") GET /a func a() }"#,
            #"service S§ { @url("https://a.com") GET /a func a(), GET /b func b() }"#
        ),
        ("service S§ { GET <a> func a(a: URL) }", "service S§ { GET <a> func a(a: URL), GET /b func b() }"),
        (#"service S§ { @url("https://a.com") GET /a func a() }"#, "service S§ { GET /a func a() }"),
        (
            #"service S§ { @url("https://a.com") GET /a func a() }"#,
            #"@url("https://b.com") service S§ { @url("https://a.com") GET /a func a() }"#
        ),
        ("service S§ { GET <a> func a(a: URL) }", #"@url("https://b.com") service S§ { GET <a> func a(a: URL) }"#),
        ("@mockable service S§ { GET /a func a() }", "@mockable service S§ { GET /a func a() -> Int }"),
        ("@mockable service S§ { GET /<q> func a(q: Int) }", "@mockable service S§ { GET /<r> func a(q r: Int) }"),
    ]

    private var cases: [Case] {
        var cases = services.map { Case(old: $0, new: $1) }
        cases += endpoints.map { Case(old: "service S§ { \($0) }", new: "service S§ { \($1) }") }
        for (use, reads) in [("PUT /a func a(body: T§)", false), ("GET /a func a() -> T§", true)] {
            cases += types.map {
                Case(old: "service S§ { \(use) } \($0)", new: "service S§ { \(use) } \($1)", readsTypes: reads)
            }
        }
        return (cases + cases.map { Case(old: $0.new, new: $0.old, readsTypes: $0.readsTypes) }).enumerated().map {
            index, each in
            let texts = [each.old, each.new].map { $0.replacingOccurrences(of: "§", with: "\(index)") }
            return Case(old: texts[0], new: texts[1], readsTypes: each.readsTypes)
        }
    }

    func testTheCompilerAgrees() throws {
        let cases = cases
        var callers = ["Prelude.swift": CallerWriter.prelude]
        for (index, each) in cases.enumerated() {
            let checked = SpecSet(files: [SourceFile(path: "old.snow", text: each.old)]).check()
            callers["Caller\(index).swift"] = CallerWriter.caller(
                of: checked, named: "call\(index)", readsTypes: each.readsTypes)
        }
        func compile(against specs: [String]) throws -> ProcessResult {
            let files = try SwiftCompiler.generate(specs.joined(separator: "\n")).merging(callers) { $1 }
            return try SwiftCompiler.check(files, flags: ["-no-warnings-as-errors", "-typecheck"])
        }
        let before = try compile(against: cases.map(\.old))
        XCTAssertEqual(
            before.status, 0,
            before.errors.split(separator: "\n").filter { $0.contains("error:") }.joined(separator: "\n"))
        let errors = try compile(against: cases.map(\.new)).errors.split(separator: "\n").filter {
            $0.contains(": error: ")
        }

        var kinds: Set<String> = []
        for (index, each) in cases.enumerated() {
            let folder = try ScratchFolder(["old.snow": each.old, "new.snow": each.new])
            let changes = try JSONReport.entries(
                in: shell([Project.snow, "diff", "old.snow", "new.snow", "--format", "json"], in: folder.path))
            kinds.formUnion(changes.map(\.id))
            let error = errors.first { $0.hasPrefix("Caller\(index).swift:") }
            XCTAssertEqual(
                changes.contains { $0.breaks?.contains("source") == true }, error != nil,
                "\(each.old) → \(each.new): \(changes.map(\.message)); swiftc: \(error ?? "no error")")
        }

        let listed = try ScratchFolder().runSnow("explain", exits: 0).output.components(separatedBy: "Changes:\n")[1]
        let section = listed.components(separatedBy: "\n\n")[0]
        let all = section.split(separator: "\n").compactMap { $0.split(separator: " ").first.map(String.init) }
        XCTAssertEqual(
            Set(all).subtracting(kinds), ["default-changed", "unused-acceptance"],
            "every other kind of change needs a case here")
    }

    func testAChangedDefaultIsReportedThoughItCompiles() throws {
        let folder = try ScratchFolder([
            "old.snow": "service S { GET /<a=1> func a(a: Int, @query b: Int?) }",
            "new.snow": "service S { GET /<a=2> func a(a: Int, @query b: Int? = 3) }",
        ])
        let found = try JSONReport.entries(
            in: folder.runSnow("diff", "old.snow", "new.snow", "--format", "json", exits: 1))
        XCTAssertEqual(
            found.map(\.message),
            [
                "source-breaking: the default of parameter 'a' of 'S.a' changed from 1 to 2",
                "source-breaking: the default of parameter 'b' of 'S.a' changed from nil to 3",
            ])
    }
}
