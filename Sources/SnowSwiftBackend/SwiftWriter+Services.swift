import SnowSemantics
import SnowSyntax

extension SwiftWriter {
    func write(_ service: Service) {
        imports.runtime = .inSignatures
        let signatures = service.endpoints.map(signature)
        let requirements = signatures.map { $0.declaration(withDefaults: false) }
        let name = identifier(service.symbol.swiftName)

        blankLine()
        document(service.symbol.documentation)
        block("\(access)nonisolated protocol \(name): SnowRuntime.SnowService") {
            for (signature, requirement) in zip(signatures, requirements) {
                document(signature.endpoint)
                line("\(signature.attributes)\(requirement)")
            }
        }
        if !signatures.isEmpty {
            blankLine()
            block("nonisolated extension \(name)") { for signature in signatures { writeDefaults(of: signature) } }
        }

        blankLine()
        let base = service.needsBaseURL ? "_LiveService" : "_AddressedService"
        writeClass(
            service.className, conformingTo: "\(name), SnowRuntime.\(base)", spec: "let _spec = \(spec(of: service))"
        ) {
            for (signature, requirement) in zip(signatures, requirements) {
                blankLine()
                writeMethod(signature, requirement) { writeCall(of: signature.endpoint, in: service) }
            }
        }

        guard let mockName = service.mockName, options.mocks != .never else { return }
        blankLine()
        if options.mocks == .debug { line("#if DEBUG") }
        let spec: Code = "var _spec: SnowRuntime._ServiceSpec { \(service.className)._spec }"
        writeClass(mockName, conformingTo: "\(name), SnowRuntime._MockService", spec: spec) {
            for (signature, requirement) in zip(signatures, requirements) { writeStub(signature, requirement) }
        }
        if options.mocks == .debug { line("#endif") }
    }

    private func document(_ endpoint: Endpoint) {
        document(endpoint.symbol.documentation)
        for parameter in endpoint.parameters where !parameter.symbol.documentation.isEmpty {
            let lines = parameter.symbol.documentation
            document(
                ["- Parameter \(parameter.symbol.swiftName): \(lines[0])"]
                    + lines.dropFirst().map { $0.isEmpty ? "" : "  " + $0 })
        }
        deprecate(endpoint.symbol)
    }

    private func writeDefaults(of signature: Signature) {
        var arguments: [Code] = signature.arguments.map {
            $0.label == "_" ? "\($0.name)" : "\(callLabel($0.label)): \($0.name)"
        }
        arguments.append("_queryItems: SnowRuntime._Call.items(_queryItems)")
        document(signature.endpoint)
        block("\(signature.attributes)\(access)\(signature.declaration(withDefaults: true))") {
            line("try await self.\(signature.name)(\(Code(list: arguments)))")
        }
    }

    private func writeClass(_ name: String, conformingTo protocols: Code, spec: Code, members: () -> Void) {
        block("\(access)nonisolated final class \(name): \(protocols)") {
            line("\(access)static \(spec)")
            line("\(access)let _client: SnowRuntime._Client")
            line("\(access)init(_client: SnowRuntime._Client) { self._client = _client }")
            members()
        }
    }

    private func writeMethod(_ signature: Signature, _ requirement: Code, body: () -> Void) {
        deprecate(signature.endpoint.symbol)
        block("\(signature.attributes)\(access)\(requirement)", body)
    }

    private func spec(of service: Service) -> String {
        let settings = service.settings
        let token = service.token
        let headers = settings.headers.map { "(\(StringLiteral.quoted($0.name)), \(StringLiteral.quoted($0.value)))" }
        let arguments: KeyValuePairs<String, String?> = [
            "url": (settings.url?.text).map(StringLiteral.quoted),
            "tokenLabel": (token?.label).map(StringLiteral.quoted),
            "tokenScheme": token?.scheme.map(StringLiteral.quoted),
            "tokenHeader": token?.header.map(StringLiteral.quoted),
            "tokenQuery": token?.query.map(StringLiteral.quoted),
            "headers": headers.isEmpty ? nil : "[\(headers.joined(separator: ", "))]",
            "errors": errorBodies(settings.errors),
            "auth": settings.auth?.swiftCase,
            "timeout": settings.timeout?.description,
            "retries": settings.retries?.description,
            "followsRedirects": settings.followsRedirects ? nil : "false",
        ]
        let stated = arguments.compactMap { label, value in value.map { ", \(label): \($0)" } }
        var spec = "SnowRuntime._ServiceSpec(\(StringLiteral.quoted(service.symbol.name))\(stated.joined()))"
        if settings.auth == .session { spec += ".usingSession()" }
        if let deadline = settings.deadline { spec += ".with(deadline: \(deadline))" }
        if let csrf = service.csrf {
            spec +=
                ".with(csrfCookie: \(StringLiteral.quoted(csrf.cookie)), header: \(StringLiteral.quoted(csrf.header)))"
        }
        return spec
    }

    private func writeStub(_ signature: Signature, _ requirement: Code) {
        let name = signature.endpoint.symbol.name
        let (call, stub) = ("\(ReservedNames.typePrefix)Call_\(name)", "\(ReservedNames.typePrefix)Stub_\(name)")
        let result = signature.result ?? "Swift.Void"
        let elements = signature.arguments.map { "\($0.name): \($0.type), " }.joined()
        func forward(_ property: String) -> Code {
            "{ get { self.\(stub).\(property) } set { self.\(stub).\(property) = newValue } }"
        }
        blankLine()
        line(
            "\(access)typealias \(call) = (\(elements)_queryItems: \(signature.queryItemsType), _options: SnowRuntime.CallOptions)"
        )
        line(
            "private var \(stub): SnowRuntime._Stub<\(call), \(result)> { self._client.stub(\(StringLiteral.quoted(name))) }"
        )
        line("\(access)var \(name)Result: Swift.Result<\(result), any Swift.Error>? \(forward("result"))")
        line("\(access)var \(name)Handler: (@Sendable (\(call)) async throws -> \(result))? \(forward("handler"))")
        line("\(access)var \(name)Calls: [\(call)] { self.\(stub).calls }")
        writeMethod(signature, requirement) {
            line(
                "try await self.\(stub).answer((\(signature.arguments.map { $0.name + ", " }.joined())_queryItems, self._client.options))"
            )
        }
    }
}
