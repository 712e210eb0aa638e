import SnowSemantics
import SnowSyntax
import TestSupport
import XCTest

@testable import SnowLanguageServer

final class RenameTests: XCTestCase {
    private func rename(_ text: String, to name: String) throws -> String {
        let marked = Marked(text)
        let entity = try XCTUnwrap(marked.analysis.entity(at: marked.offset, in: marked.source)?.entity, text)
        return try Rename(entity, to: name, in: [marked.analysis]).edits().first?.result.text ?? marked.source.file.text
    }

    private func service(_ endpoint: String) -> String { "service S { POST /a\(endpoint) }" }

    func testEdits() throws {
        let cases: [(before: String, name: String, after: String)] = [
            ("model M { |a: Int }", "b", #"model M { @key("a") b: Int }"#),
            (#"model M { @key("k") |a: Int }"#, "b", #"model M { @key("k") b: Int }"#),
            ("model M { const |a: Int = 1 }", "b", #"model M { @key("a") const b: Int = 1 }"#),
            ("model M { |id: Int }", "number", #"model M { @id @key("id") number: Int }"#),
            ("model M { |id: Int, @id n: Int }", "b", #"model M { @key("id") b: Int, @id n: Int }"#),
            ("keys snake_case\nmodel M { |userId: Int }", "userID", "keys snake_case\nmodel M { userID: Int }"),
            (
                "@keys(kebab_case) model M { model N { |aB: Int } }", "c",
                #"@keys(kebab_case) model M { model N { @key("a-b") c: Int } }"#
            ),
            ("model M { `|a`: Int }", "`default`", #"model M { @key("a") default: Int }"#),
            ("enum E { a }, model M { e: E = .|a }", "b", #"enum E { b = "a" }, model M { e: E = .b }"#),
            (
                "model L { |a: [Int] }, service S { @pages(items: a) GET /a func f() -> Paged<L> }", "b",
                #"model L { @key("a") b: [Int] }, service S { @pages(items: b) GET /a func f() -> Paged<L> }"#
            ),
            (
                "service S { @pages(page: |a) GET /<a> func f(a: Int) -> Paged<[Int]> }", "b",
                "service S { @pages(page: b) GET /<b> func f(b: Int) -> Paged<[Int]> }"
            ),
            ("enum E: Int { |a = 1 }", "b", "enum E: Int { b = 1 }"),
            (#"@tag("t") union U { |a }"#, "b", #"@tag("t") union U { @key("a") b }"#),
            ("union U { |a: Int }", "b", "union U { b: Int }"),
            (service("/<|a=1>/<a> func f(a: Int)"), "b", service("/<b=1>/<b> func f(b: Int)")),
            (service("/<body> func f(|body: Int)"), "b", service("/<b> func f(b: Int)")),
            (service(" func f(_ |body: Int)"), "b", service(" func f(@body _ b: Int)")),
            (service(" func f(@query |a: Int)"), "b", service(#" func f(@query("a") b: Int)"#)),
            (service(" func f(@file() |a: Data)"), "b", service(#" func f(@file("a") b: Data)"#)),
            (
                service(" func f(@field(style: comma) |a: [Int])"), "b",
                service(#" func f(@field("a", style: comma) b: [Int])"#)
            ),
            (service(" func f(@query(/* c */) |a: Int)"), "b", service(#" func f(@query("a"/* c */) b: Int)"#)),
            (service(" func f(@query |by a: Int)"), "of", service(" func f(@query of a: Int)")),
            ("model |A { a: [A] }, @error(A) service S {}", "B", "model B { a: [B] }, @error(B) service S {}"),
            ("model P<|T> { a: T }, model T {}", "U", "model P<U> { a: U }, model T {}"),
            ("model |Pots {}, model M { p: Post }", "Post", "model Post {}, model M { p: Post }"),
            ("model |A {}, model M { a: A, b: }", "B", "model B {}, model M { a: B, b: }"),
            ("model |A {}", "A", "model A {}"),
        ]
        for (before, name, after) in cases { XCTAssertEqual(try rename(before, to: name), after) }
    }

    func testRefusals() {
        let cases: [(text: String, name: String, reason: String)] = [
            ("model |A {}", "", "a name holds"), ("model |A {}", "1a", "a name holds"),
            ("model |A {}", "B {} model C", "a name holds"), ("model |A {}", "_", "a name holds"),
            ("model |A {}, enum B {}", "B", "'B'"), ("model |A {}", "Swift", "'Swift'"),
            ("model |A {}, service S {}", "SService", "'SService'"),
            ("model M { |a: Int, b: Int }", "b", "'b'"),
            ("model M { |a: Int }, model N { ...M, b: Int }", "b", "'b'"),
            ("model |A {}, model M { s: String }", "String", "change their meaning"),
            ("model |A {}, model M { a: A, model B {} }", "B", "change their meaning"),
            ("model B {}, model M<|T> { b: B }", "B", "change their meaning"),
            (service(" func |f()"), "signOut", "'signOut'"),
            ("model |A {}\nmodel M { a A }", "B", "the error at untitled:a:2"),
            ("model |A {}\n@error(404, A, 1) service S {}", "B", "the error at untitled:a:2"),
            (service(" func f(@Query |a: Int)"), "b", "the error at"),
            (#"model M { @kye("k") |a: Int }"#, "b", "the error at"),
            ("@keys(snake) model M { |aB: Int }", "c", "the error at"),
            ("keys snake\nmodel M { |aB: Int }", "c", "the error at"),
            (#"@Tag("t") union U { |a: M }, model M {}"#, "b", "the error at"),
            ("service S {\n func f(|body: Int) }", "b", "the error at"),
        ]
        for (text, name, reason) in cases {
            XCTAssertThrowsError(try rename(text, to: name), text) { error in
                let cause = (error as? ResponseError)?.message.drop { $0 != ":" }
                XCTAssertEqual(cause?.contains(reason), true, "\(error)")
            }
        }
    }

    func testRenamingAnyNameKeepsTheWire() throws {
        let styled = try Project.everyConstruct()
        for text in [styled, styled.replacingOccurrences(of: "keys snake_case\n", with: "")] {
            let marked = Marked(text)
            let before = wire(of: try XCTUnwrap(marked.analysis.checked.api))
            for entity in marked.source.entities {
                let edits = try Rename(entity, to: "freshName", in: [marked.analysis]).edits()
                let after = CheckedSpecs(edits.map { SyntaxTree(parsing: $0.result) })
                XCTAssertEqual(after.api.map(wire), before, entity.name.text)
                XCTAssertEqual(after.trees.flatMap(Entity.all).filter { $0.name.text == "freshName" }.count, 1)
            }
        }
    }

    /// All that decides the bytes sent and read, with types and parameters by position rather than by name.
    private func wire(of api: API) -> [String] {
        func sent(_ value: Value?, _ type: ValueType) -> String {
            switch (value, type.withoutOptional) {
            case (.array(let elements), .array(let element)):
                return "\(elements.map { sent($0, element) })"
            case (.enumCase(let name), .declared(let id, _)):
                if case .union(let union) = api[id].kind {
                    return "\(union.variants.first { $0.symbol.name == name }!.tags)"
                }
                guard case .enumeration(let enumeration) = api[id].kind else { return name }
                return enumeration.cases.first { $0.symbol.name == name }!.value.literal
            default:
                return String(describing: value)
            }
        }
        func shape(_ type: ValueType) -> String {
            switch type {
            case .parameter(let index, _): "parameter \(index)"
            case .declared(let id, let arguments): "\(id) \(arguments.map(shape))"
            case .scalar(let scalar): scalar.rawValue
            default: "\(Mirror(reflecting: type).children.first!.label!) \(type.children.map(shape))"
            }
        }
        let types = api.types.flatMap { type -> [String] in
            switch type.kind {
            case .model(let model):
                model.fields.map {
                    "\($0.wireKey) \(shape($0.type.resolved)) \(sent($0.defaultValue, $0.type.resolved))"
                }
                    + [model.identity?.wireKey ?? ""]
            case .enumeration(let enumeration): enumeration.cases.map(\.value.literal)
            case .union(let union): union.variants.map { "\($0.tags) \($0.payload.map { shape($0.resolved) } ?? "")" }
            case .alias, .external: []
            }
        }
        let endpoints = api.services.flatMap(\.endpoints).flatMap { endpoint -> [String] in
            var route = endpoint.route
            for (index, parameter) in endpoint.parameters.enumerated() {
                route = route.replacingOccurrences(of: "<\(parameter.symbol.name)", with: "<\(index)")
            }
            return [route]
                + endpoint.parameters.map {
                    "\($0.role) \(shape($0.type.resolved)) \(sent($0.defaultValue, $0.type.resolved))"
                }
        }
        return types + endpoints
    }
}
