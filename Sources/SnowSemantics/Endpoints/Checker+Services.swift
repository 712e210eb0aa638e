import SnowSyntax

extension Checker {
    func checkService(_ service: DeclaredService) -> Service {
        file = service.symbol.location.file
        var endpoints: [Endpoint] = []
        var names = Claims<String>()
        let functions = service.syntax.members.compactMap { if case .endpoint(let syntax) = $0 { syntax } else { nil } }
        let swiftNames = SwiftNames.replacements(
            for: functions.map(\.name.text), avoiding: ReservedNames.members.union([service.className]))
        for syntax in functions {
            let name = syntax.name
            if ReservedNames.functions.contains(name.text) { report(.reservedFunction(name.text), at: name.span) }
            if name.text.hasPrefix(ReservedNames.typePrefix) { report(.reservedPrefix(name.text), at: name.span) }
            let isFirst = claim(name.text, at: Location(file, name.span), in: &names, or: .redeclared(name.text))
            var checker = EndpointChecker(self, syntax, of: service)
            if let endpoint = checker.check(swiftName: swiftNames[name.text]), isFirst { endpoints.append(endpoint) }
        }

        return Service(
            symbol: service.symbol, className: service.className, mockName: service.mockName,
            token: service.attributes[.token].map(checkToken), csrf: service.attributes[.csrf].flatMap(checkCSRF),
            settings: checkSettings(service.attributes),
            endpoints: endpoints)
    }

    private func checkToken(_ attribute: Attribute) -> TokenSettings {
        let (scheme, header, query) = (
            attribute.option("scheme"), attribute.option("header"), attribute.option("query")
        )
        if let label = attribute.arguments.first { checkNotEmpty(label, "a token's label") }
        if let header { checkHeaderName(header) }
        if let scheme, let text = scheme.string, !text.isEmpty, !TextForm.isToken(text) {
            report(.invalidToken(text, as: "an authentication scheme"), at: scheme.span)
        }
        if let query {
            checkNotEmpty(query, "a query name")
            if scheme != nil || header != nil { report(.tokenInTwoPlaces, at: query.span) }
        }
        return TokenSettings(
            label: attribute.string ?? TokenSettings.defaultLabel, scheme: scheme?.string, header: header?.string,
            query: query?.string, location: Location(file, attribute.span))
    }

    private func checkCSRF(_ attribute: Attribute) -> CSRFSettings? {
        guard let cookie = attribute.option("cookie"), let header = attribute.option("header") else {
            report(.attributeNeeds(.csrf, "both 'cookie:' and 'header:'"), at: attribute.span)
            return nil
        }
        checkHeaderName(cookie, as: "a cookie name")
        checkHeaderName(header)
        return CSRFSettings(cookie: cookie.string ?? "", header: header.string ?? "")
    }

    func checkSettings(_ attributes: Attributes) -> RequestSettings {
        var settings = RequestSettings()
        guard !attributes.all.isEmpty else { return settings }
        var headerNames = Claims<String>()
        for attribute in attributes.all {
            let location = Location(file, attribute.span)
            let first = attribute.arguments.first
            switch attribute.name {
            case .url:
                guard let first, let text = first.string else { break }
                if let url = URLText(text), url.isWeb, !url.hasFragment {
                    settings.url = RequestSettings.BaseURL(text: text, location: location)
                } else {
                    let mended = "https://" + text
                    let isHost =
                        text.contains(".") && URLText(text) == nil && URLText(mended)?.hasFragment == false
                        && !text.contains(":")
                    report(
                        .invalidBaseURL(text), at: first.span, suggesting: isHost ? StringLiteral.quoted(mended) : nil)
                }
            case .header:
                guard let first, let name = first.string, let value = attribute.arguments[1].string else { break }
                checkHeaderName(first)
                if !TextForm.isHeaderValue(value) { report(.invalidHeaderValue, at: attribute.arguments[1].span) }
                if claim(name.lowercased(), at: location, in: &headerNames, or: .repeatedWireName(name, "header")) {
                    settings.headers.append(RequestSettings.Header(name: name, value: value, location: location))
                }
            case .auth:
                settings.auth = first?.word.flatMap(RequestSettings.Auth.init) ?? .required
            case .error:
                if let rule = checkErrorRule(attribute), isDistinct(rule, from: settings.errors) {
                    settings.errors.append(rule)
                }
            case .timeout:
                settings.timeout = first.flatMap { checkSeconds($0, "a timeout") }
            case .deadline:
                settings.deadline = first.flatMap { checkSeconds($0, "a deadline") }
            case .retry:
                settings.retries = first.flatMap { checkInteger($0, in: 0...100, "a number of retries") }
            case .redirects:
                settings.followsRedirects = false
            default: break
            }
        }
        return settings
    }

    private func checkSeconds(_ value: AttributeSyntax.Value, _ meaning: String) -> Double? {
        if let seconds = value.number?.decimalText.flatMap({ Double($0) }), seconds >= 0.001, seconds <= 31_536_000 {
            return seconds
        }
        report(.invalidSeconds(meaning), at: value.span)
        return nil
    }

    private func checkErrorRule(_ attribute: Attribute) -> RequestSettings.ErrorRule? {
        guard let syntax = attribute.arguments.last?.type else { return nil }
        let type = resolveValue(syntax, in: nil)
        if let type, type.resolved.isOptional { report(.optionalErrorType, at: syntax.span) }
        var statuses: ClosedRange<Int>?
        if attribute.arguments.count == 2 {
            var ends = [attribute.arguments[0]]
            if case .range(let low, let high) = ends[0] { ends = [.literal(low), .literal(high)] }
            let codes = ends.compactMap { checkInteger($0, in: 300...599, "an error status") }
            guard codes.count == ends.count, let low = codes.first, let high = codes.last else { return nil }
            guard low <= high else {
                report(.backwardsRange, at: attribute.arguments[0].span, suggesting: "\(high)...\(low)")
                return nil
            }
            statuses = low...high
        }
        return type.map {
            RequestSettings.ErrorRule(statuses: statuses, type: $0, location: Location(file, attribute.span))
        }
    }

    /// The narrowest rule wins, so two of one width must not share a status.
    private func isDistinct(_ rule: RequestSettings.ErrorRule, from others: [RequestSettings.ErrorRule]) -> Bool {
        let everything = 0...999
        let statuses = rule.statuses ?? everything
        guard
            let other = others.first(where: {
                ($0.statuses ?? everything).count == statuses.count && ($0.statuses ?? everything).overlaps(statuses)
            })
        else { return true }
        report(
            .overlappingStatuses, at: rule.location,
            notes: [.theOther(at: other.location)])
        return false
    }

    func checkInteger(_ value: AttributeSyntax.Value, in range: ClosedRange<Int>, _ meaning: String) -> Int? {
        if let number = value.number?.int64.flatMap(Int.init(exactly:)), range.contains(number) { return number }
        report(.argumentOutOfRange(meaning, range), at: value.span)
        return nil
    }

    func checkHeaderName(_ value: AttributeSyntax.Value, as meaning: String = "a header name") {
        if let text = value.string, !TextForm.isToken(text) { report(.invalidToken(text, as: meaning), at: value.span) }
    }

    func checkNotEmpty(_ value: AttributeSyntax.Value, _ meaning: String) {
        if value.string == "" { report(.emptyArgument(meaning), at: value.span) }
    }
}
