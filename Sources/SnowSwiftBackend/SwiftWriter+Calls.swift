import SnowSemantics
import SnowSyntax

extension SwiftWriter {
    func writeCall(of endpoint: Endpoint, in service: Service) {
        if let paging = endpoint.result.paging {
            return writePages(paging, of: endpoint) { describeCall(of: endpoint, in: service) }
        }
        describeCall(of: endpoint, in: service)
        let suffix = endpoint.result.isResponse ? "Response" : ""
        let send: Code =
            switch endpoint.result.body {
            case .ignored: "send\(suffix)(_call)"
            case .value: "value\(suffix)(_call)"
            case .download: "download\(suffix)(_call)"
            case .events(_, _, let terminator): "events\(suffix)(_call\(argument("until", terminator)))"
            case .socket: "socket\(suffix)(_call)"
            }
        var returns = endpoint.result.isResponse
        if case .ignored = endpoint.result.body {} else { returns = true }
        line("\(returns ? "return " : "")try await self._client.\(send)")
    }

    /// It states only what the endpoint does: the runtime adds what the service says.
    private func describeCall(of endpoint: Endpoint, in service: Service) {
        let statements =
            settings(of: endpoint) + secrets(of: endpoint, in: service)
            + endpoint.parameters.map { statement(for: $0, in: endpoint) }
        let method = endpoint.method == .webSocket ? "get" : endpoint.method.rawValue.lowercased()
        let route: Code =
            "\(StringLiteral.quoted(endpoint.symbol.name)), .\(method), \(StringLiteral.quoted(endpoint.pathTemplate))"
        line("let _call = SnowRuntime._Call(\(route), _queryItems)")
        for statement in statements { line("_call.\(statement)") }
    }

    private func secrets(of endpoint: Endpoint, in service: Service) -> [Code] {
        var statements: [Code] = []
        var names = secretKeys.keys(in: endpoint.parameters.map(\.type))
        for parameter in endpoint.parameters where parameter.type.coding.isSecret {
            if case .body = parameter.role {
                statements.append("isBodySecret = true")
            } else {
                names.append(parameter.role.wireName ?? parameter.symbol.name)
            }
        }
        if !names.isEmpty { statements.append("secretNames = \(list(Set(names).sorted()))") }
        let received = secretKeys.keys(
            in: (endpoint.settings.errors + service.settings.errors).map(\.type)
                + (endpoint.result.received.map { [$0] } ?? []))
        if !received.isEmpty { statements.append("secretReplyKeys = \(list(Set(received).sorted()))") }
        return statements
    }

    func list(_ texts: [String]) -> String { "[\(texts.map(StringLiteral.quoted).joined(separator: ", "))]" }

    private func settings(of endpoint: Endpoint) -> [Code] {
        let (settings, result) = (endpoint.settings, endpoint.result)
        var statements: [Code] = []
        if let url = settings.url { statements.append("baseURL = \(StringLiteral.quoted(url.text))") }
        if let auth = settings.auth { statements.append("auth = \(auth.swiftCase)") }
        if let timeout = settings.timeout { statements.append("timeout = \(timeout.description)") }
        if settings.auth == .session { statements.append("usesSession = true") }
        if let deadline = settings.deadline { statements.append("deadline = \(deadline.description)") }
        if let retries = settings.retries { statements.append("retries = \(retries.description)") }
        if endpoint.isMarkedIdempotent { statements.append("isIdempotent = true") }
        if !settings.followsRedirects { statements.append("followsRedirects = false") }
        if let errors = errorBodies(settings.errors) { statements.append("errors = \(errors)") }
        if !result.emptyStatuses.isEmpty { statements.append("emptyStatuses = \(result.emptyStatuses.description)") }
        if !result.unwrapKeys.isEmpty { statements.append("unwrapKeys = \(list(result.unwrapKeys))") }
        if let format = result.received?.swiftFormat { statements.append("resultFormat = \(format)") }
        if case .socket(_, let sends) = result.body, let format = sends.swiftFormat {
            statements.append("messageFormat = \(format)")
        }
        switch endpoint.fieldEncoding {
        case .json: statements.append("fieldEncoding = .json")
        case .multipart: statements.append("fieldEncoding = .multipart")
        case .form, nil: break
        }
        guard !settings.headers.isEmpty else { return statements }
        return statements
            + settings.headers.map {
                "fixedHeader(\(StringLiteral.quoted($0.name)), \(StringLiteral.quoted($0.value)))"
            }
    }

    private func statement(for parameter: Parameter, in endpoint: Endpoint) -> Code {
        let value = identifier(parameter.symbol.swiftName)
        let coding = parameter.type.formatArgument
        let type = argument("type", parameter.partType)
        func pair(_ name: String) -> Code { "\(StringLiteral.quoted(name)), \(value)" }
        func styled(_ style: ParameterStyle?) -> String {
            parameter.arrayStyle.map { ", arrays: .\($0.rawValue)" } ?? style.map { ", style: .\($0.rawValue)" } ?? ""
        }
        switch parameter.role {
        case .path, .wholeURL:
            return "path(\(pair(parameter.symbol.name))\(coding))"
        case .query(let name, let style):
            return "query(\(pair(name))\(styled(style))\(coding))"
        case .header(let name):
            return "header(\(pair(name))\(coding))"
        case .cookie(let name):
            return "cookie(\(pair(name))\(coding))"
        case .field(let name, let style):
            let stated = parameter.isNameStated && endpoint.fieldEncoding == .json ? ", stated: true" : ""
            return "field(\(pair(name))\(stated)\(styled(style))\(type)\(coding))"
        case .file(let name, let style):
            let description = endpoint.takesPayloadDescription ? ", description: _payloadDescription" : ""
            return "file(\(pair(name))\(styled(style))\(type)\(description))"
        case .body(let body):
            let method =
                body.encoding == .form
                ? "formBody" : parameter.type.resolved.withoutOptional == .upload ? "uploadBody" : "body"
            let contentType = body.encoding == .form ? "" : argument("contentType", body.contentType)
            return "\(method)(\(value)\(contentType)\(argument("key", body.key))\(coding))"
        }
    }

    private func argument(_ label: String, _ text: String?) -> String {
        text.map { ", \(label): \(StringLiteral.quoted($0))" } ?? ""
    }

    func errorBodies(_ rules: [RequestSettings.ErrorRule]) -> String? {
        guard !rules.isEmpty else { return nil }
        let bodies = rules.map { rule in
            let statuses = rule.statuses.map { "\($0.lowerBound), \($0.upperBound)" } ?? ""
            let format = rule.type.swiftFormat.map { ".with(format: \($0))" } ?? ""
            return "SnowRuntime._ErrorBody<\(spell(rule.type, as: .inBodies))>(\(statuses))\(format)"
        }
        return "[\(bodies.joined(separator: ", "))]"
    }
}

extension RequestSettings.Auth {
    var swiftCase: String { self == .notSent ? ".never" : self == .required ? ".required" : ".optional" }
}
