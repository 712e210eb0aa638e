import SnowSemantics
import SnowSyntax

extension SwiftWriter {
    func write(_ enumeration: Enumeration, named name: String) {
        let rawType = "Swift." + enumeration.rawType.rawValue
        let caseNames = enumeration.cases.map { identifier($0.symbol.swiftName) }
        guard let unknown = enumeration.unknownCase else {
            return block("\(access)nonisolated enum \(name): \(rawType), SnowRuntime._Enum") {
                for (enumCase, name) in zip(enumeration.cases, caseNames) {
                    document(enumCase.symbol.documentation)
                    line("case \(name) = \(enumCase.value.literal)")
                }
            }
        }
        block("\(access)nonisolated enum \(name): SnowRuntime._Enum") {
            for (enumCase, name) in zip(enumeration.cases, caseNames) {
                document(enumCase.symbol.documentation)
                line("case \(name)")
            }
            line("/// A value that the spec does not list.")
            // The enum is then one word, which swiftc copies without code of its own.
            line("indirect case \(unknown)(\(rawType))")
            blankLine()
            line("\(access)static var allCases: [Self] { [\(caseNames.map { "." + $0 }.joined(separator: ", "))] }")
            line("\(access)init(rawValue: \(rawType)) { self = Self._declared(rawValue) ?? Self.\(unknown)(rawValue) }")
            block("\(access)var rawValue: \(rawType)") {
                writeSwitch(
                    "self",
                    zip(enumeration.cases, caseNames).map { "case .\($1): \($0.value.literal)" } + [
                        "case .\(unknown)(let value): value"
                    ])
            }
        }
    }

    func write(_ union: Union, of type: TypeDeclaration) {
        // On the heap, a payload may be of any size, or hold the union itself.
        block("\(access)nonisolated indirect enum \(names[type.id].declared): SnowRuntime._Model") {
            for variant in union.variants {
                document(variant.symbol.documentation)
                let payload = variant.payload.map { "(\(spell($0)))" } ?? ""
                line("case \(identifier(variant.symbol.swiftName))\(payload)")
            }
            if let unknown = union.unknownCase {
                line("/// A variant that the spec does not list.")
                line("case \(unknown)(SnowRuntime.JSON)")
            }
            blankLine()
            block("\(access)init(from decoder: any Swift.Decoder) throws") { writeDecoding(of: union) }
            blankLine()
            block("\(access)func encode(to encoder: any Swift.Encoder) throws") { writeEncoding(of: union) }
            writeNestedTypes(of: type)
        }
    }

    private func writeDecoding(of union: Union) {
        guard let tag = union.tag else {
            line("let variants = SnowRuntime._UntaggedReader<Self>(decoder)")
            writeExternExamples(in: union.variants.compactMap(\.payload), to: "variants")
            for variant in union.variants {
                line(
                    "variants.attempt(Self.\(identifier(variant.symbol.swiftName))\(variant.payload?.formatArgument ?? ""))"
                )
            }
            return line("self = try variants.result()")
        }
        line(
            "let variant = try SnowRuntime._TaggedReader<Swift.\(tag.rawType.rawValue)>(decoder, \(StringLiteral.quoted(tag.key)), tags: \(tagsLiteral(of: union)))"
        )
        let cases = union.variants.map { variant in
            let name = identifier(variant.symbol.swiftName)
            let value =
                variant.payload.map { "try .\(name)(variant.payload(\(coding(ofTagged: $0) ?? "")))" } ?? ".\(name)"
            return "case \(variant.tags.map(\.literal).joined(separator: ", ")): self = \(value)"
        }
        let fallback = union.unknownCase.map { "self = try .\($0)(variant.unknown())" } ?? "throw variant.undeclared()"
        writeSwitch("variant.tag", cases + ["default: \(fallback)"])
    }

    private func writeEncoding(of union: Union) {
        line("let variant = SnowRuntime._VariantWriter(encoder)")
        let cast = names.hidesLiteralDefault ? union.tag.map { " as Swift.\($0.rawType.rawValue)" } ?? "" : ""
        var cases = union.variants.map { variant in
            var arguments = union.tag.map { [StringLiteral.quoted($0.key), variant.tags[0].literal + cast] } ?? []
            if let payload = variant.payload {
                arguments.append(union.tag == nil ? "value" + payload.formatArgument : "value")
                if union.tag != nil, let coding = coding(ofTagged: payload) { arguments.append(coding) }
            }
            let pattern = identifier(variant.symbol.swiftName) + (variant.payload == nil ? "" : "(let value)")
            return "case .\(pattern): try variant.write(\(arguments.joined(separator: ", ")))"
        }
        if let unknown = union.unknownCase { cases.append("case .\(unknown)(let value): try variant.write(value)") }
        writeSwitch("self", cases)
    }

    /// The arguments for a payload that cannot be coded by its type alone.
    private func coding(ofTagged payload: TypeUse) -> String? {
        guard case .declared(let id, _) = payload.resolved else { return nil }
        let hasRest = api[id].model?.rest != nil
        guard hasRest || payload.swiftFormat != nil else { return nil }
        return "format: \(payload.swiftFormat ?? ".standard"), hasRest: \(hasRest)"
    }

    private func writeSwitch(_ subject: String, _ cases: [String]) {
        line("switch \(subject) {")
        for text in cases { line("\(text)") }
        line("}")
    }
}
