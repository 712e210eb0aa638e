import SnowSemantics

extension API {
    func declaration(of type: ValueType) -> TypeDeclaration? {
        if case .declared(let id, _) = type { self[id] } else { nil }
    }
}

extension RawType {
    var scalar: ValueType { .scalar(self == .string ? .string : .int) }
}

extension TypeDeclaration {
    var isAlias: Bool { if case .alias = kind { true } else { false } }

    /// The type that its name stands for.
    var meaning: ValueType {
        if case .alias(let target) = kind { target.resolved } else { .declared(id, arguments: []) }
    }
}

extension ValueType {
    var mayBeAbsent: Bool { isOptional || isPatch }

    /// What is sent when something is.
    var present: ValueType { mayBeAbsent ? children[0] : self }
}

extension EndpointResult {
    /// The type that the Swift function returns.
    var type: ValueType {
        let inner: ValueType =
            switch body {
            case .ignored: .transfer(.void, arguments: [])
            case .value(let type): type.resolved
            case .download: .transfer(.download, arguments: [])
            case .events(let element, let hasMetadata, _):
                .transfer(
                    .eventStream,
                    arguments: [hasMetadata ? .transfer(.serverEvent, arguments: [element.resolved]) : element.resolved]
                )
            case .socket(let receives, let sends): .transfer(.socket, arguments: [receives.resolved, sends.resolved])
            }
        return isResponse ? .transfer(.response, arguments: [inner]) : inner
    }
}
