import SnowSemantics

/// An endpoint's Swift function, in the pieces that the protocol, the service and the mock share.
struct Signature {
    struct Argument {
        /// `_` for none.
        let label: String
        let name: String
        let type: String
        /// With its `=`, or empty.
        let defaultValue: String
    }

    let endpoint: Endpoint
    let name: String
    /// All but `_queryItems`.
    let arguments: [Argument]
    let queryItemsType: String
    /// `nil` for no result.
    let result: String?

    /// Only the protocol's extension has defaults. There `_queryItems` is optional: with the requirement's own
    /// signature, a conformer that lacks the method would compile and recurse for ever.
    func declaration(withDefaults: Bool) -> Code {
        var parameters: [Code] = arguments.map {
            "\($0.label == $0.name ? "" : $0.label + " ")\($0.name): \($0.type)\(withDefaults ? $0.defaultValue : "")"
        }
        parameters.append("_queryItems: \(queryItemsType)\(withDefaults ? "? = nil" : "")")
        return "func \(name)(\(Code(list: parameters))) async throws\(result == nil ? "" : " -> ")\(result ?? "")"
    }

    var attributes: String { result == nil ? "" : "@discardableResult " }
}

extension SwiftWriter {
    func signature(of endpoint: Endpoint) -> Signature {
        var arguments = endpoint.parameters.map { parameter in
            Signature.Argument(
                label: identifier(parameter.label), name: identifier(parameter.symbol.swiftName),
                type: spell(parameter.type),
                defaultValue: defaultArgument(of: parameter))
        }
        if endpoint.takesPayloadDescription {
            let name = "_payloadDescription"
            arguments.append(
                .init(label: name, name: name, type: runtimeType("PayloadDescription?"), defaultValue: " = nil"))
        }
        return Signature(
            endpoint: endpoint, name: identifier(endpoint.symbol.swiftName), arguments: arguments,
            queryItemsType: qualifiesTypes ? "[SnowRuntime.QueryItem]" : "[QueryItem]", result: spell(endpoint.result))
    }

    private func spell(_ result: EndpointResult) -> String? {
        let body: String? =
            switch result.body {
            case .ignored: nil
            case .value(let type):
                result.paging.map { runtimeType("Paged<\(spell(type)), \(spell($0.item))>") } ?? spell(type)
            case .download: runtimeType("Download")
            case .events(let type, hasMetadata: false, _): runtimeType("EventStream<\(spell(type))>")
            case .events(let type, hasMetadata: true, _):
                runtimeType("EventStream<\(runtimeType("ServerEvent"))<\(spell(type))>>")
            case .socket(let receives, let sends): runtimeType("Socket<\(spell(receives)), \(spell(sends))>")
            }
        guard result.isResponse else { return body }
        return runtimeType("Response<\(body ?? spell(TypeUse(.transfer(.void, arguments: []))))>")
    }
}
