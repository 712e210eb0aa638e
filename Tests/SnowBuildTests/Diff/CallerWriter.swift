import SnowSemantics
import SnowSyntax

/// Writes Swift that uses all of an API, so that no test can choose a caller that suits its verdict.
struct CallerWriter {
    static let prelude = "func some<Value>(_: Value.Type) -> Value { fatalError() }\n"

    private let api: API
    private var lines: [String] = []

    /// Without `readsTypes` the caller only makes values, as the sender of a request does.
    static func caller(of checked: CheckedSpecs, named name: String, readsTypes: Bool) -> String {
        var writer = CallerWriter(api: checked.draft)
        for type in checked.draft.types { writer.use(type, reads: readsTypes) }
        for service in checked.draft.services { writer.use(service, in: checked.trees[0]) }
        return
            "import Foundation\nimport SnowRuntime\nfunc \(name)() async throws {\n\(writer.lines.joined(separator: "\n"))\n}\n"
    }

    private func value(_ type: ValueType) -> String { "some(\(api.describe(type)).self)" }

    /// An `inout` argument allows no conversion, as `if let` or arithmetic on the value would not.
    private mutating func read(_ expression: String, as type: String) {
        lines.append("do { var value = \(expression); func take(_: inout \(type)) {}; take(&value) }")
    }

    private mutating func use(_ type: TypeDeclaration, reads: Bool) {
        let arguments = (type.model?.genericParameters ?? []).map { _ in ValueType.scalar(.int) }
        let name = api.describe(.declared(type.id, arguments: arguments))
        var cases: [(name: String, payload: ValueType?)] = []
        var unknownCase: String?
        switch type.kind {
        case .model(let model):
            return use(model, named: name, arguments: arguments, reads: reads)
        case .alias(let target):
            return read("some(\(name).self)", as: api.describe(target.written))
        case .external:
            return
        case .enumeration(let enumeration):
            (cases, unknownCase) = (enumeration.cases.map { ($0.symbol.name, nil) }, enumeration.unknownCase)
            read("some(\(name).self).rawValue", as: enumeration.rawType.rawValue)
        case .union(let union):
            (cases, unknownCase) = (union.variants.map { ($0.symbol.name, $0.payload?.written) }, union.unknownCase)
        }
        for each in cases {
            lines.append("let _: \(name) = .\(each.name)\(each.payload.map { "(\(value($0)))" } ?? "")")
        }
        if let unknownCase { lines.append("_ = \(name).\(unknownCase)") }
        guard reads else { return }
        lines.append("switch some(\(name).self) {")
        for each in cases {
            lines.append("case .\(each.name)\(each.payload == nil ? ": break" : "(let payload):")")
            if let payload = each.payload { read("payload", as: api.describe(payload)) }
        }
        lines.append(unknownCase.map { "case .\($0): break }" } ?? "}")
    }

    private mutating func use(_ model: Model, named name: String, arguments: [ValueType], reads: Bool) {
        let all = model.fields.filter { !$0.isConstant }
        let required = all.filter {
            $0.defaultValue == nil && !$0.type.resolved.isOptional && !$0.type.resolved.isPatch
        }
        for fields in [all, required] {
            let list = fields.map { "\($0.symbol.name): \(value($0.type.written.substituting(arguments)))" }
            lines.append("_ = \(name)(\(list.joined(separator: ", ")))")
        }
        guard reads else { return }
        for field in model.fields {
            read(
                "some(\(name).self).\(field.symbol.name)", as: api.describe(field.type.written.substituting(arguments)))
        }
        if let identity = model.identity { read("some(\(name).self).id", as: api.describe(identity.type.written)) }
    }

    private mutating func use(_ service: Service, in tree: SyntaxTree) {
        lines.append("_ = \(service.className)(baseUrl: some(URL.self))")
        if !service.needsBaseURL { lines.append("_ = \(service.className)()") }
        if let mock = service.mockName { lines.append("_ = \(mock)()") }
        var results: [Span: String] = [:]
        for case .endpoint(let endpoint) in tree.declarations.flatMap(\.members) {
            results[endpoint.name.span] = endpoint.result.map { tree.file.text($0.span) }
        }
        for endpoint in service.endpoints {
            var (function, result) = (endpoint.symbol.name, results[endpoint.symbol.location.span])
            if endpoint.result.paging != nil { result = result.map { $0.dropLast() + ", Int>" } }
            func arguments(_ parameters: [Parameter]) -> [String] {
                parameters.map { ($0.label == "_" ? "" : "\($0.label): ") + value($0.type.written) }
            }
            let full =
                arguments(endpoint.parameters) + (endpoint.takesPayloadDescription ? ["_payloadDescription: nil"] : [])
            // Swift may not let a caller skip an argument that has no label.
            let least = arguments(
                endpoint.parameters.filter { $0.label == "_" || $0.defaultValue == nil && !$0.type.resolved.isOptional }
            )
            for list in [full, least] {
                let call =
                    "try await some((any \(service.symbol.name)).self).\(function)(\(list.joined(separator: ", ")))"
                if let result { read(call, as: result) } else { lines.append(call) }
            }
            guard let mock = service.mockName else { continue }
            lines.append("\(mock)().\(function)Result = .success(some(\(result ?? "Void").self))")
            lines += endpoint.parameters.map { "_ = \(mock)().\(function)Calls[0].\($0.symbol.name)" }
        }
    }
}
