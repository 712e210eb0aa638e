import SnowSyntax

extension EndpointChecker {
    func layout(of type: ValueType) -> ParameterLayout {
        switch type {
        case .optional(let inner), .patch(let inner): return layout(of: inner)
        case .array(let element): return .list(layout(of: element))
        case .scalar(let scalar): return scalar == .json ? .any : .single
        case .declared(let id, _):
            guard let union = checker[id].union else { return checker[id].syntax.kind == .model ? .object : .single }
            if union.tag != nil { return .object }
            return checker[id].holdsSingleValues ? .single : .any
        default: return .object
        }
    }

    /// The parameters that have a type and a role.
    func checkParameters() -> [Parameter] {
        var parameters: [Parameter] = []
        var names = Claims<String>()
        var wireNames = Claims<String>()
        for syntax in syntax.parameters {
            let name = syntax.name
            let location = Location(checker.file, name.span)
            let label = syntax.label ?? name
            if ReservedNames.labels.contains(label.text) { checker.report(.reservedLabel(label.text), at: label.span) }
            let isFirst = checker.claim(name.text, at: location, in: &names, or: .redeclared(name.text))
            guard let parameter = checkParameter(syntax), isFirst else { continue }
            parameters.append(parameter)
            if let kind = parameter.role.kindOfName, let wireName = parameter.role.wireName {
                let key = "\(kind) \(kind == "header" ? wireName.lowercased() : wireName)"
                _ = checker.claim(key, at: location, in: &wireNames, or: .repeatedWireName(wireName, kind))
            }
        }
        return parameters
    }

    private func checkParameter(_ parameter: ParameterSyntax) -> Parameter? {
        let own = checker.checkAttributes(parameter.preamble, on: .parameter)
        let symbol = checker.symbol(parameter.name, parameter.preamble)
        let placeholder = placeholders[symbol.name]
        let type = checker.resolve(parameter.type, in: nil).map { checker.applyingFormat(of: own, to: $0) }
        let roles = own.all.filter { $0.name.isParameterRole }
        if roles.count > (placeholder == nil ? 1 : 0), let second = roles.last {
            let first = placeholder.map { ("a path parameter", $0.span) } ?? (roles[0].name.quoted, roles[0].span)
            checker.report(
                .twoRoles(symbol.name, first.0, second.name), at: second.span,
                notes: [checker.note("its other role is here", at: first.1)])
            return nil
        }

        if placeholder == nil, roles.isEmpty, symbol.name != "body" || own.hasUnknown || !own.refused.isEmpty {
            let isExcused =
                own.hasUnknown || !own.refused.isEmpty || OlderSpelling.statesRoles(syntax) || syntax.isIncomplete
                || excusedParameters.contains(symbol.name)
            let fix = Fix.insert(
                "@\(likelyRole(for: type?.resolved).rawValue) ", at: parameter.span.start, isSafe: false)
            if !isExcused { checker.report(.noRole(symbol.name), at: parameter.name.span, fix: fix) }
            if let type, let literal = parameter.defaultValue { _ = checker.checkValue(literal, as: type, of: symbol) }
            return nil
        }
        guard var type else {
            // Its role can still clash with the method or with another parameter.
            let standIn = roles.first?.name == .file ? TypeUse(.upload) : .unresolved
            guard placeholder == nil, let role = checkRole(roles.first, of: symbol, standIn, at: parameter.type.span)
            else { return nil }
            return Parameter(
                symbol: symbol, label: symbol.name, type: standIn, defaultValue: nil, role: role, isNameStated: false,
                layout: .any)
        }

        let role: Parameter.Role?
        let value: Value?
        if let placeholder {
            role = isWholeURL ? .wholeURL : .path(allowsSlashes: placeholder.allowsSlashes)
            value = checkPathParameter(parameter, symbol, type, in: placeholder)
        } else {
            role = checkRole(roles.first, of: symbol, type, at: parameter.type.span)
            value = parameter.defaultValue.flatMap { checker.checkValue($0, as: type, of: symbol) }
        }
        if case .header = role, let literal = parameter.defaultValue, value?.isHeaderValue == false {
            checker.report(.invalidHeaderValue, at: literal.span)
        }
        guard let role else { return nil }
        if role.sendsRawBytes, type.coding.format != nil {
            if let format = own[.format] { checker.report(.formatOnRawBytes, at: format.span) }
            type.coding.format = nil
        }
        type.coding.isSecret = own[.secret] != nil
        var checked = Parameter(
            symbol: symbol, label: parameter.label?.text ?? symbol.name, type: type, defaultValue: value, role: role,
            isNameStated: roles.first?.string != nil || keyStyle != nil, layout: layout(of: type.resolved))
        if let attribute = roles.first {
            checked.arrayStyle = checkArrayStyle(of: attribute)
            checked.partType = checkPartType(of: attribute, on: checked)
        }
        return checked
    }

    /// The role that the fix offers to a parameter without one.
    private func likelyRole(for type: ValueType?) -> AttributeName {
        func anyParameter(is role: AttributeName) -> Bool {
            syntax.parameters.contains { $0.preamble[role] != nil }
        }
        let hasBody = anyParameter(is: .body) || syntax.parameters.contains { $0.name.text == "body" }
        guard let type = type?.withoutOptional, syntax.route?.method.allowsBody == true, !hasBody else { return .query }
        let hasParts =
            anyParameter(is: .field) || anyParameter(is: .file) || attributes[.json] != nil
            || attributes[.multipart] != nil
        if type == .array(.upload) { return .file }
        if type == .upload || type == .scalar(.data) {
            return !hasParts ? .body : attributes[.json] == nil ? .file : .field
        }
        if hasParts { return .field }
        return [.single, .list(.single)].contains(layout(of: type)) ? .query : .body
    }

    /// `attribute` is `nil` for a parameter named `body`.
    private func checkRole(_ attribute: Attribute?, of symbol: Symbol, _ type: TypeUse, at span: Span) -> Parameter
        .Role?
    {
        guard let attribute, attribute.name != .body else {
            return checkBodyRole(attribute, type, at: span).map { .body($0) }
        }
        let name = attribute.string ?? keyStyle?.key(for: symbol.name) ?? symbol.name
        let style = attribute.option("style")?.word.flatMap(ParameterStyle.init)
        func refuse(takes: String) -> Parameter.Role? {
            checker.report(
                .unsuitableType(checker.describe(type.written), for: attribute.name.quoted, takes: takes), at: span)
            return nil
        }

        if attribute.name == .header || attribute.name == .cookie {
            checker.checkHeaderName(attribute.arguments[0], as: "a \(attribute.name.rawValue) name")
            guard checker.requireValue(type.resolved, at: span) else { return nil }
            guard [.single, .any, .list(.single)].contains(layout(of: type.resolved)) else {
                return refuse(takes: "a string, number, Bool, date or enum, or an array of them")
            }
            return attribute.name == .header ? .header(name: name) : .cookie(name: name)
        }
        if let first = attribute.arguments.first { checker.checkNotEmpty(first, "a name on the wire") }
        if attribute.name == .file {
            var element = type.resolved.withoutOptional
            if case .array(let inner) = element { element = inner }
            guard element == .upload || element == .scalar(.data) else {
                return refuse(takes: "'Upload' or 'Data', or an array or optional of them")
            }
            checkStyle(
                style, of: attribute, suits: element == type.resolved.withoutOptional ? .single : .list(.single), type)
            return .file(name: name, style: style)
        }

        guard attribute.name == .field && type.resolved.isPatch || checker.requireValue(type.resolved, at: span) else {
            return nil
        }
        if attribute.name == .field, attributes[.json] != nil {
            if let option = attribute.option("style") { checker.report(.styleUnderJSON, at: option.span) }
        } else if style != nil || attribute.name == .query {
            checkStyle(style, of: attribute, suits: layout(of: type.resolved), type)
        }
        return attribute.name == .query ? .query(name: name, style: style) : .field(name: name, style: style)
    }

    private func checkBodyRole(_ attribute: Attribute?, _ type: TypeUse, at span: Span) -> Parameter.Body? {
        let wrapped = type.resolved.withoutOptional
        let contentType = attribute?.string
        let key = attribute?.option("key")
        if let contentType, !TextForm.isMediaType(contentType), let argument = attribute?.arguments.first {
            checker.report(.invalidMediaType(contentType), at: argument.span)
        }
        let saysForm = attribute?.arguments.first?.word != nil
        if key == nil, !saysForm, wrapped == .upload || wrapped == .scalar(.string) || wrapped == .scalar(.data) {
            return Parameter.Body(encoding: .raw, contentType: contentType, key: nil)
        }
        guard wrapped != .upload else {
            checker.report(.encodedUpload, at: span)
            return nil
        }
        guard checker.requireValue(type.resolved, at: span) else { return nil }
        guard saysForm || contentType?.lowercased().hasPrefix("application/x-www-form-urlencoded") == true else {
            return Parameter.Body(encoding: .json, contentType: contentType, key: key?.string)
        }
        if let key { checker.report(.keyedForm, at: key.span) }
        var isExternal = false
        if case .declared(let id, _) = wrapped { isExternal = checker[id].syntax.kind == .external }
        if !isExternal, ![.object, .any].contains(layout(of: wrapped)) {
            checker.report(
                .unsuitableType(checker.describe(type.written), for: "a form body", takes: "a model or a dictionary"),
                at: span)
        }
        return Parameter.Body(encoding: .form, contentType: contentType, key: nil)
    }

    /// Checks that the parameters make up at most one body, and returns how its fields are sent.
    func checkBody(of parameters: [Parameter]) -> Endpoint.FieldEncoding? {
        var body: Symbol?
        var field: Symbol?
        var file: Symbol?
        var first: Symbol?
        for parameter in parameters {
            let symbol = parameter.symbol
            switch parameter.role {
            case .body:
                if let other = body { report(.twoBodies, at: symbol, beside: other) }
                body = body ?? symbol
            case .field: field = field ?? symbol
            case .file: file = file ?? symbol
            default: continue
            }
            first = first ?? symbol
        }
        if let first, let method = syntax.route?.method, !method.allowsBody {
            checker.report(.bodyNotAllowed(method), at: first.location)
        } else if let body, let part = field ?? file {
            report(.bodyBesideParts, at: body, beside: part)
        }
        let (json, multipart) = (attributes[.json], attributes[.multipart])
        if let json, let multipart {
            checker.report(.jsonAndMultipart, at: json.span.start > multipart.span.start ? json.span : multipart.span)
        } else if let json, let file {
            checker.report(.fileUnderJSON, at: file.location, notes: [checker.note("'@json' is here", at: json.span)])
        } else if let attribute = json ?? multipart, field == nil, file == nil,
            parameters.count == syntax.parameters.count, !syntax.isIncomplete
        {
            checker.report(.attributeNeeds(attribute.name, "a '@field' parameter"), at: attribute.span)
        }
        guard field != nil || file != nil else { return nil }
        return json != nil ? .json : multipart != nil || file != nil ? .multipart : .form
    }

    private func report(_ message: ErrorMessage, at symbol: Symbol, beside other: Symbol) {
        checker.report(
            message, at: symbol.location,
            notes: [.declaration(of: other)])
    }
}

extension Parameter.Role {
    fileprivate var sendsRawBytes: Bool {
        switch self {
        case .file: true
        case .body(let body): body.encoding == .raw
        default: false
        }
    }

    /// For messages. Two names of one kind must differ.
    fileprivate var kindOfName: String? {
        switch self {
        case .query: "query name"
        case .header: "header"
        case .cookie: "cookie"
        case .field, .file: "field"
        case .path, .wholeURL, .body: nil
        }
    }
}

extension Value {
    fileprivate var isHeaderValue: Bool {
        if case .array(let elements) = self { return elements.allSatisfy(\.isHeaderValue) }
        guard case .string(let text) = self else { return true }
        return TextForm.isHeaderValue(text)
    }
}
