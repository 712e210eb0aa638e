import SnowSemantics

extension Parameter.Role {
    var isBody: Bool { if case .body = self { true } else { false } }

    /// Its place in the request, which also reads well in a message; `nil` for a part of the address.
    var wireKey: String? {
        switch self {
        case .path, .wholeURL: nil
        case .query(let name, _): "query \(name)"
        case .header(let name): "header \(name.lowercased())"
        case .cookie(let name): "cookie \(name)"
        case .field(let name, _), .file(let name, _): "body \(name)"
        case .body(let body): body.key.map { "body \($0)" } ?? "the body"
        }
    }
}

extension Endpoint {
    /// The parameters that the path names, in its order.
    var placeholders: [String] {
        guard case .path(let pieces, _) = target else { return [] }
        return pieces.compactMap { if case .placeholder(let name, _) = $0 { name } else { nil } }
    }

    /// The media type of the request's body, or `nil` if it has none.
    var bodyFormat: String? {
        switch fieldEncoding {
        case .json: return "application/json"
        case .form: return "application/x-www-form-urlencoded"
        case .multipart: return "multipart/form-data"
        case nil: break
        }
        for parameter in parameters {
            guard case .body(let body) = parameter.role else { continue }
            if let stated = body.contentType { return stated.lowercased() }
            switch body.encoding {
            case .json: return "application/json"
            case .form: return "application/x-www-form-urlencoded"
            case .raw:
                return parameter.type.resolved.present == .scalar(.string) ? "text/plain" : "application/octet-stream"
            }
        }
        return nil
    }
}

/// How a reply's body is laid out, whatever Swift type holds it.
enum ReplyForm {
    case nothing, bytes, json, events, messages

    init(_ result: EndpointResult) {
        switch result.body {
        case .ignored: self = .nothing
        case .download: self = .bytes
        case .events: self = .events
        case .socket: self = .messages
        case .value(let type):
            let isRaw = [.scalar(.string), .scalar(.data)].contains(type.resolved.present)
            self = isRaw && result.unwrapKey == nil ? .bytes : .json
        }
    }
}
