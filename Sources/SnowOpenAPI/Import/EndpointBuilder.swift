import SnowSemantics
import SnowSyntax

/// Turns one operation into an endpoint. Its extensions hold the rules for the route, the body and the replies.
final class EndpointBuilder {
    /// How a value lies in a URL, a header or a form.
    enum Shape {
        case single, list, listOfObjects, object
        /// Known only at run time.
        case any
    }

    let importer: Importer
    let operation: Operation
    let endpoint: DraftEndpoint
    /// What the names of its inline types start with.
    let typeStem: String
    /// The operation's own and those of its path, with references followed.
    private(set) var declared: [Node] = []
    var fixedQueryNames: Set<String> = []

    var reader: SchemaReader { importer.reader }
    var document: Document { importer.document }

    init(_ importer: Importer, _ operation: Operation, _ endpoint: DraftEndpoint) {
        self.importer = importer
        self.operation = operation
        self.endpoint = endpoint
        typeStem = Naming.type(operation.words, or: "Call")
    }

    func warn(_ kind: ImportWarning, _ message: String, at node: Node) {
        importer.warnings.add(kind, message, at: node)
    }

    func build(_ needs: Security.Needs) {
        let node = operation.node
        endpoint.method = operation.method
        endpoint.documentation = importer.comment(node.text("summary"), node.text("description"))
        if node.isTrue("deprecated") { endpoint.attributes.insert(importer.deprecation(at: node), at: 0) }
        if needs.token != nil {
            endpoint.attributes.append(DraftAttribute("auth", needs.isOptional ? ["optional"] : []))
        }
        collectParameters()
        addRoute()
        for parameter in declared { add(parameter, beside: needs.token) }
        for (role, name) in needs.parameters.map(\.role) where !has(role, name) {
            let member = Member(role, name, type: DraftType.scalar(.string).optional(if: needs.isOptional), from: node)
            member.wireKey = name
            endpoint.parameters.append(member)
        }
        addBody()
        addReplies()
        nameParameters()
    }

    private func has(_ role: Member.Role, _ name: String) -> Bool {
        endpoint.parameters.contains { $0.role == role && $0.wireKey?.lowercased() == name.lowercased() }
    }

    /// The operation's parameters replace those of its path that have the same place and name.
    private func collectParameters() {
        var positions: [String: (index: Int, list: Node)] = [:]
        for list in [operation.item?["parameters"], operation.node["parameters"]].compactMap({
            $0.flatMap(importer.follow)
        }) {
            for parameter in list.elements.compactMap(importer.follow) {
                let (place, name) = (parameter.text("in") ?? "", parameter.text("name") ?? "")
                guard !name.isEmpty || place == "body" else {
                    warn(.mistake, "this parameter has no name, and is left out", at: parameter)
                    continue
                }
                let key = "\(place) \(place == "header" ? name.lowercased() : name)"
                if let earlier = positions[key] {
                    if earlier.list === list {
                        warn(.mistake, "\(quote(name)) is declared twice; the last counts", at: parameter)
                    }
                    declared[earlier.index] = parameter
                } else {
                    positions[key] = (declared.count, list)
                    declared.append(parameter)
                }
            }
        }
    }

    /// Until here, a parameter's name is the text to make one from.
    private func nameParameters() {
        var parameters = endpoint.parameters
        if document.isExported {
            for parameter in parameters where !Identifier.isValid(parameter.name) {
                parameter.name = Naming.member(parameter.name)
            }
            let order = Dictionary(operation.node.texts(Extension.order).enumerated().map { ($1, $0) }) { first, _ in
                first
            }
            parameters.sort { order[$0.name] ?? .max < order[$1.name] ?? .max }
            endpoint.parameters = parameters
            return
        }
        var taken: Set<String> = []
        let texts = parameters.map { parameter in
            let isPrefixed = parameter.role == .header && parameter.name.lowercased().hasPrefix("x-")
            let text = isPrefixed ? String(parameter.name.dropFirst(2)) : parameter.name
            return taken.insert(text).inserted ? text : "\(text) \(parameter.role.rawValue)"
        }
        for (parameter, name) in zip(parameters, Naming.members(texts, in: NameScope(ReservedNames.labels))) {
            parameter.name = name
        }
    }

    // MARK: Queries, headers and cookies

    private func add(_ node: Node, beside token: Security.Credential?) {
        let (place, name) = (node.text("in") ?? "", node.text("name") ?? "")
        guard !["path", "body", "formData"].contains(place) else { return }
        guard let role = Member.Role(rawValue: place), [.query, .header, .cookie].contains(role) else {
            return warn(.mistake, "a parameter cannot be in \(quote(place)), so \(quote(name)) is left out", at: node)
        }
        if role != .query, !TextForm.isToken(name) {
            return warn(.mistake, "\(quote(name)) cannot name a \(place), and is left out", at: node)
        }
        if document.isExported {
            // The fixed query is in the route already.
            if role == .query, node[Extension.derived] != nil { return }
        } else {
            let isTheToken =
                token.map { $0.role.role == role && $0.role.name.lowercased() == name.lowercased() } ?? false
            let isSetByTheBody = role == .header && ["content-type", "content-length"].contains(name.lowercased())
            if isTheToken || isSetByTheBody || role == .query && fixedQueryNames.contains(name) { return }
        }
        if role == .header, node.isTrue("required"), importer.statedName(at: node) == nil,
            let schema = schema(of: node),
            let values = reader.traits(of: schema).values, values.count == 1, let value = values[0].text
        {
            return endpoint.attributes.append(DraftAttribute("header", strings: name, value))
        }
        endpoint.parameters.append(parameter(role, from: node))
    }

    /// Swagger puts a schema's keywords on the parameter itself.
    func schema(of parameter: Node) -> Schema? {
        (parameter["schema"] ?? (parameter["type"] == nil ? nil : parameter)).map(reader.schema(at:))
    }

    func parameter(_ role: Member.Role, from node: Node) -> Member {
        if schema(of: node) == nil {
            let isEncoded = node["content"] != nil
            let message = isEncoded ? "a parameter cannot be encoded as a document" : "this parameter has no schema"
            warn(isEncoded ? .fallback : .mistake, "\(message), so it is a 'String'", at: node)
        }
        let name = node.text("name") ?? ""
        return parameter(
            role, name, schema: schema(of: node), isRequired: node.isTrue("required"), at: node, encoding: node)
    }

    /// `encoding` is what holds the `style`.
    func parameter(
        _ role: Member.Role, _ name: String, schema: Schema?, isRequired: Bool, at node: Node, encoding: Node?
    ) -> Member {
        let member = Member(role, importer.statedName(at: node) ?? name, type: .scalar(.string), from: node)
        if role != .path { member.wireKey = name }
        let description = node.text("description") ?? schema.flatMap { reader.outline(of: $0).description }
        member.documentation = importer.comment(description, node.isTrue("deprecated") ? "Deprecated." : nil)
        member.mayBeAbsent = role != .path && (!isRequired || schema.map(importer.isNullable) == true)
        if document.isExported {
            applyStatedDetails(to: member, at: node)
            if let schema, importer.applyStatedType(to: member, at: schema.node, in: nil) { return member }
        }
        if let schema, document.isExported || applyStyle(to: member, schema, encoding: encoding) {
            let isComponent = node.parent?.isObject == true && node.parent?.key == "parameters"
            let ownName = typeStem.hasSuffix(Naming.type(name)) ? typeStem : Naming.type("\(typeStem) \(name)")
            let place = Importer.Place(name: isComponent ? Self.typeName(forParameter: node.key) : ownName)
            importer.setType(of: member, from: sharedEnum(schema, named: name), at: place)
            // A default that is sent would overwrite what a PATCH means to leave alone.
            if role != .field || operation.method != .patch || document.isExported {
                importer.setDefault(of: member, from: schema)
            }
        }
        member.type = member.type?.optional(if: member.mayBeAbsent && member.value == nil)
        return member
    }

    /// A word alone, such as `State`, would hide one of SwiftUI's types.
    private static func typeName(forParameter name: String) -> String {
        let type = Naming.type(name)
        return KeyStyle.words(in: type).count == 1 ? type + "Option" : type
    }

    /// An inline enum that many operations repeat is declared once, under the parameter's name.
    private func sharedEnum(_ schema: Schema, named name: String) -> Schema {
        guard schema.isWritten, let values = schema.node["enum"], reader.outline(of: schema).reference == nil else {
            return schema
        }
        let key = "\(name) \(schema.node.text("type") ?? "") \(values.value.text())"
        guard case .enumeration = reader.form(of: schema) else { return schema }
        return importer.firstOfItsKind(schema, key: key, sharedName: Self.typeName(forParameter: name))
    }

    func shape(of schema: Schema, isElement: Bool = false) -> Shape {
        switch reader.underlyingForm(schema) {
        case .scalar(let scalar): return scalar == .json ? .any : .single
        case .binary, .enumeration: return .single
        case .model, .dictionary, .same: return .object
        case .array(let element):
            guard let element, !isElement else { return .list }
            return [.single, .any].contains(shape(of: element, isElement: true)) ? .list : .listOfObjects
        case .union(let variants, let tag):
            if tag != nil { return .object }
            let isSingle = variants.allSatisfy { variant in
                if case .enumeration = reader.underlyingForm(variant.schema) { return true }
                return reader.underlyingForm(variant.schema).scalar.map { $0 != .json } ?? false
            }
            return isSingle ? .single : .any
        }
    }

    /// Returns false, after a warning, if no style writes the value as the document says.
    private func applyStyle(to member: Member, _ schema: Schema, encoding: Node?) -> Bool {
        let shape = shape(of: schema)
        let stated = encoding?.text("style")
        let format = document.isSwagger ? encoding?.text("collectionFormat") ?? "csv" : nil
        let explodes =
            format.map { $0 == "multi" } ?? encoding?.text("explode").map { $0 == "true" }
            ?? (stated ?? "form" == "form")
        let isDelimited =
            stated == "spaceDelimited" || stated == "pipeDelimited" || format == "ssv" || format == "pipes"
        var style: ParameterStyle?
        var isSayable = true
        switch (member.role, shape) {
        case (_, .single): isSayable = member.role != .path || reader.underlyingForm(schema).scalar != .data
        case (.path, _): isSayable = false
        case (.header, _), (.cookie, _): isSayable = shape == .any || shape == .list && !isDelimited && format != "tsv"
        case _ where stated == "deepObject": style = .deep
        case (_, .list) where format == "brackets": style = .brackets
        case (_, .list) where !explodes, (_, .any) where !explodes && !document.isSwagger:
            style = !isDelimited ? .comma : stated == "spaceDelimited" || format == "ssv" ? .space : .pipe
            isSayable = format != "tsv"
        case (_, .object): isSayable = explodes || document.isSwagger
        case (.query, .listOfObjects): isSayable = false
        default: break
        }
        if let style { member.options = ["style: \(style.rawValue)"] }
        if !isSayable, shape != .any {
            warn(
                .fallback, "no style of a spec writes this value, so it is a 'String' that the caller joins",
                at: member.origin)
        }
        return isSayable
    }
}
