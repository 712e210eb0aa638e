import SnowSyntax

/// Checks one endpoint. Its extensions hold the rules for the route, for parameters and for pages.
struct EndpointChecker {
    let checker: Checker
    let syntax: EndpointSyntax
    let attributes: Attributes
    let keyStyle: KeyStyle?
    private let serviceUnwrap: Attribute?
    /// By parameter name. Where a name is used twice, the one with the default.
    var placeholders: [String: PlaceholderSyntax] = [:]
    var isWholeURL = false
    /// Parameters that an unbound placeholder probably meant, whose lack of a role is that same mistake.
    var excusedParameters: Set<String> = []

    init(_ checker: Checker, _ syntax: EndpointSyntax, of service: DeclaredService) {
        self.checker = checker
        self.syntax = syntax
        keyStyle = service.keyStyle
        serviceUnwrap = service.attributes[.unwrap]
        attributes = checker.checkAttributes(syntax.preamble, on: .endpoint, of: syntax)
    }

    /// Returns `nil` if the endpoint has an error. `swiftName` is given when its own name cannot serve.
    mutating func check(swiftName: String?) -> Endpoint? {
        let errorsBefore = checker.diagnostics.count
        let symbol = checker.symbol(syntax.name, syntax.preamble, attributes)
        let settings = checker.checkSettings(attributes)
        let target = syntax.route.flatMap { checkRoute($0) }
        var parameters = checkParameters()
        let fieldEncoding = checkBody(of: parameters)
        SwiftNames.rename(&parameters, avoiding: ReservedNames.parameters)
        let result = checkResult(beside: parameters)
        checkRetry(settings)
        guard checker.diagnostics.count == errorsBefore, !syntax.isIncomplete, let route = syntax.route, let target,
            let result,
            parameters.count == syntax.parameters.count
        else { return nil }
        return Endpoint(
            symbol: swiftName.map(symbol.renamed) ?? symbol, method: route.method, target: target,
            routeLocation: Location(checker.file, route.methodSpan.through(route.pathSpan)), parameters: parameters,
            fieldEncoding: fieldEncoding, result: result, settings: settings,
            isMarkedIdempotent: attributes[.idempotent] != nil)
    }

    private func checkRetry(_ settings: RequestSettings) {
        guard let retries = settings.retries, retries > 0, let retry = attributes[.retry],
            let method = syntax.route?.method,
            !method.isIdempotent, !attributes.mayInclude(.idempotent)
        else { return }
        checker.report(
            .unsafeRetry(method), at: retry.span, fix: .insert(" @idempotent", at: retry.span.end, isSafe: false))
    }

    // MARK: The result

    private func checkResult(beside parameters: [Parameter]) -> EndpointResult? {
        let statuses =
            attributes[.empty]?.arguments.compactMap { checker.checkInteger($0, in: 200...599, "a status") } ?? []
        var body = EndpointResult.Body.ignored
        var (isResponse, isPaged) = (false, false)
        if let resultSyntax = syntax.result {
            guard var type = checker.resolve(resultSyntax, in: nil) else { return nil }
            if case .transfer(.response, _) = type.resolved { (type, isResponse) = (type.argument(0), true) }
            if case .transfer(.paged, _) = type.resolved { (type, isPaged) = (type.argument(0), true) }
            guard let checked = checkResultBody(type, at: resultSyntax.span) else { return nil }
            body = checked
        }
        checkMethod(suits: body)

        var value: TypeUse?
        if case .value(let type) = body { value = type }
        var mayBeNil = value?.resolved.isOptional == true
        if case .ignored = body { mayBeNil = true }
        let unwrapKeys = checkUnwrap(of: value?.resolved)
        if var value {
            value.coding.isLossy = attributes[.lossy] != nil
            if unwrapKeys.isEmpty, value.resolved.withoutOptional == .scalar(.data) { value.coding.format = nil }
            body = .value(value)
        }
        if let lossy = attributes[.lossy], value?.resolved.isCollection != true {
            checker.report(.attributeNeeds(.lossy, "a result that is an array or a dictionary"), at: lossy.span)
        }
        if let stream = attributes[.stream] {
            if case .events = body {
                if stream.option("until") == nil {
                    checker.report(.attributeNeeds(.stream, "'until:'"), at: stream.span)
                }
            } else {
                checker.report(.attributeNeeds(.stream, "an 'EventStream' result"), at: stream.span)
            }
        }
        if let empty = attributes[.empty], !mayBeNil {
            checker.report(.attributeNeeds(.empty, "an optional result, or none"), at: empty.span)
        }
        var result = EndpointResult(body: body, isResponse: isResponse, unwrapKeys: unwrapKeys, emptyStatuses: statuses)
        if isPaged, let value {
            result.paging = checkPaging(of: value, beside: parameters)
            if result.paging == nil { return nil }
        } else if let pages = attributes[.pages] {
            reportUnpagedResult(pages, canWrap: value != nil && !isResponse)
        }
        return result
    }

    /// `result` is `nil` unless the body is decoded as one value.
    private func checkUnwrap(of result: ValueType?) -> [String] {
        if let own = attributes[.unwrap] {
            let keys = own.arguments.compactMap(\.string)
            if result == nil, !keys.isEmpty {
                checker.report(.attributeNeeds(.unwrap, "a decoded result"), at: own.span)
            }
            return keys
        }
        guard let type = result?.withoutOptional, type != .scalar(.string), type != .scalar(.data) else { return [] }
        return serviceUnwrap?.arguments.compactMap(\.string) ?? []
    }

    private func checkResultBody(_ type: TypeUse, at span: Span) -> EndpointResult.Body? {
        switch type.resolved {
        case .transfer(.void, _):
            return .ignored
        case .transfer(.download, _):
            return .download
        case .transfer(.socket, _):
            return .socket(receives: type.argument(0), sends: type.argument(1))
        case .transfer(.eventStream, _):
            let event = type.argument(0)
            let terminator = attributes[.stream]?.option("until")?.string
            guard case .transfer(.serverEvent, _) = event.resolved else {
                return .events(event, hasMetadata: false, terminator: terminator)
            }
            return .events(event.argument(0), hasMetadata: true, terminator: terminator)
        default:
            return checker.requireValue(type.resolved, at: span) ? .value(type) : nil
        }
    }

    private func checkMethod(suits body: EndpointResult.Body) {
        guard let route = syntax.route, syntax.result != nil || !syntax.isIncomplete else { return }
        let span = syntax.result?.span ?? syntax.name.span
        switch (route.method, body) {
        case (.webSocket, .socket): break
        case (.webSocket, _): checker.report(.webSocketResult, at: span)
        case (_, .socket):
            checker.report(.socketNeedsWebSocket, at: span, fix: .replace(route.methodSpan, with: "WS", isSafe: false))
        case (_, .ignored): break
        case (.head, _):
            checker.report(.headResult, at: span, fix: .replace(span, with: "Response<Void>", isSafe: false))
        default: break
        }
    }
}

extension TypeUse {
    /// A generic argument of a built-in type. Behind an alias, it has no spelling of its own.
    fileprivate func argument(_ index: Int) -> TypeUse {
        let own = ValueCoding(format: coding.format?[index])
        guard case .transfer(_, let arguments) = written else { return TypeUse(resolved.children[index], coding: own) }
        return TypeUse(resolved.children[index], written: arguments[index], coding: own)
    }
}
