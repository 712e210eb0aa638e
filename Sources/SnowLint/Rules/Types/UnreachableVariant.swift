import SnowSemantics
import SnowSyntax

extension Rule {
    static let unreachableVariant = Rule(
        id: "unreachable-variant",
        summary: "A variant of a union can never match.",
        details: """
            Without `@tag`, the first variant that decodes wins. A variant is never chosen when an earlier one \
            accepts all its values: `Int` after `Double`, `UUID` after `String`, or a model after one that requires \
            only some of its fields. Put the narrower variant first, or add a tag. With `@tag`, a variant never \
            decodes when its model keeps the tag in a closed enum that lacks it. A union that is only ever sent is \
            not reported.
            """,
        bad: """
            union Amount {
                approximate: Double
                exact: Int
            }
            """,
        good: """
            union Amount {
                exact: Int
                approximate: Double
            }
            """
    ) { context in
        var acceptance = Acceptance(api: context.api)
        lazy var requestTypes = context.api.reachableTypes(from: context.operations.flatMap(\.requestTypes))
        for type in context.api.types {
            guard case .union(let union) = type.kind,
                context.replyTypes.contains(type.id) || !requestTypes.contains(type.id)
            else { continue }
            if union.tag != nil {
                for variant in union.variants { context.checkTagField(of: variant) }
                continue
            }
            let variants = type.uses
            for (index, variant) in variants.enumerated() {
                let winner = variants.prefix(min(index, rivalLimit)).first {
                    acceptance.of($0.type.resolved, covers: variant.type.resolved)
                }
                guard let winner = winner?.user else { continue }
                context.report(
                    "'\(variant.user.name)' can never match: '\(winner.name)' comes first, and accepts all its values",
                    at: variant.user.location, notes: [.init("'\(winner.name)' is here", at: winner.location)])
            }
        }
    }
}

extension LintContext {
    fileprivate func checkTagField(of variant: Union.Variant) {
        guard let field = variant.tagField, let id = field.refusingEnum else { return }
        report(
            "'\(variant.symbol.name)' can never match: the closed enum '\(api[id].qualifiedName)' has no case for its tag",
            at: variant.symbol.location,
            notes: [.init("'\(field.symbol.name)' holds the tag here", at: field.symbol.location)])
    }
}

/// How many variants each one is compared with. It is above any real union, and keeps the time linear.
private let rivalLimit = 256

/// Decides whether one type decodes everything that another does. When in doubt, it says no.
private struct Acceptance {
    let api: API
    private var known: [[ValueType]: Bool] = [:]
    private var depth = 0

    init(api: API) { self.api = api }

    mutating func of(_ wide: ValueType, covers narrow: ValueType) -> Bool {
        if wide == narrow || wide == .scalar(.json) { return true }
        switch (wide, narrow) {
        case (.optional(let wide), _): return of(wide, covers: narrow.withoutOptional)
        case (.array(let wide), .array(let narrow)), (.dictionary(let wide), .dictionary(let narrow)):
            return of(wide, covers: narrow)
        case (.scalar(let wide), .scalar(let narrow)): return Self.scalars(coveredBy: wide).contains(narrow)
        case (.dictionary(.scalar(.json)), .declared(let id, _)): return api[id].model != nil
        case (.scalar, .declared(let id, _)):
            guard case .enumeration(let enumeration) = api[id].kind else { return false }
            return of(wide, covers: .scalar(enumeration.rawType == .string ? .string : .int))
        case (.declared(let wideID, let wideArguments), .declared(let narrowID, let narrowArguments)):
            if let answer = known[[wide, narrow]] { return answer }
            guard depth < Limits.nesting else { return false }
            // This also ends the search in recursive models.
            known[[wide, narrow]] = false
            depth += 1
            let answer = of(api[wideID].kind, wideArguments, covers: api[narrowID].kind, narrowArguments)
            depth -= 1
            if depth > 0 { known[[wide, narrow]] = answer } else { known[[wide, narrow]] = nil }
            return answer
        default: return false
        }
    }

    private mutating func of(
        _ wide: TypeDeclaration.Kind, _ wideArguments: [ValueType], covers narrow: TypeDeclaration.Kind,
        _ narrowArguments: [ValueType]
    ) -> Bool {
        switch (wide, narrow) {
        case (.enumeration(let wide), .enumeration(let narrow)):
            return Set(wide.cases.map(\.value)).isSuperset(of: narrow.cases.map(\.value))
        case (.model(let wide), .model(let narrow)):
            return wide.fields.allSatisfy { field in
                let type = field.type.resolved.substituting(wideArguments)
                let mayBeMissing = type.isOptional || type.isPatch || field.defaultValue != nil
                guard let other = narrow.fields.first(where: { $0.wireKey == field.wireKey }) else {
                    return mayBeMissing && !field.isConstant
                }
                if field.isConstant { return other.isConstant && other.defaultValue == field.defaultValue }
                guard field.dateFormat == other.dateFormat,
                    mayBeMissing || other.isConstant || other.defaultValue == nil
                else { return false }
                return of(
                    mayBeMissing ? .optional(type) : type, covers: other.type.resolved.substituting(narrowArguments))
            }
        default: return false
        }
    }

    private static func scalars(coveredBy scalar: Scalar) -> [Scalar] {
        switch scalar {
        case .string: [.url, .uuid, .date, .day, .data]
        case .int, .int64: [.int, .int32, .int64]
        case .float, .decimal: [.int, .int32, .int64, .uint64]
        case .double: [.int, .int32, .int64, .uint64, .float, .decimal]
        default: []
        }
    }
}
