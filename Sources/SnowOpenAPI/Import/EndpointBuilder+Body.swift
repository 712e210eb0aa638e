import SnowSemantics
import SnowSyntax

/// One media type of a body or a reply.
struct Content {
    let type: MediaType
    let schema: Schema?
    let node: Node
}

extension EndpointBuilder {
    /// What a request body, a reply or Swagger's body parameter offers, the most useful first.
    func contents(of holder: Node, swaggerTypes key: String) -> [Content] {
        var contents = holder.members("content").map { entry in
            let media = importer.follow(entry) ?? entry
            let schema = (media["itemSchema"] ?? media["schema"]).map(reader.schema(at:))
            return Content(type: MediaType(entry.key), schema: schema, node: media)
        }
        if contents.isEmpty, let schema = holder["schema"].map(reader.schema(at:)) {
            let types = swaggerTypes(key).filter { $0.kind != .multipart }
            contents = (types.isEmpty ? [MediaType("*/*")] : types).map {
                Content(type: $0, schema: schema, node: holder)
            }
        }
        func rank(_ content: Content) -> (Int, MediaType.Kind, Int) {
            let isVague = content.type.kind == .json && (content.schema == nil || isBinary(content.schema))
            return (
                isVague && contents.contains { $0.schema != nil } ? 1 : 0, content.type.kind,
                content.type.essence == MediaType.json ? 0 : 1
            )
        }
        return contents.sorted { rank($0) < rank($1) }
    }

    private func swaggerTypes(_ key: String) -> [MediaType] {
        (operation.node[key] == nil ? document.root : operation.node).texts(key).map(MediaType.init)
    }

    func isBinary(_ schema: Schema?) -> Bool {
        if case .binary = schema.map(reader.underlyingForm) { true } else { false }
    }

    /// Whether it describes more than a string or bytes.
    func isStructured(_ schema: Schema?) -> Bool {
        schema.map { ![.single, .any].contains(shape(of: $0)) || isUnion($0) } ?? false
    }

    private func isUnion(_ schema: Schema) -> Bool {
        if case .union = reader.underlyingForm(schema) { true } else { false }
    }

    /// As a whole body, `String` and `Data` are raw bytes and not JSON.
    func jsonType(of content: Content, at place: Importer.Place) -> DraftType {
        guard let schema = content.schema else { return .json }
        guard [.string, .data].contains(reader.underlyingForm(schema).scalar) else {
            return importer.type(of: schema, at: place)
        }
        warn(.fallback, "a 'String' body is raw text, so this JSON string is 'JSON'", at: content.node)
        return .json
    }

    /// The one required property of an inline object, which is only an envelope.
    func envelope(_ schema: Schema?) -> Property? {
        guard let schema, !document.isExported, schema.node["$ref"] == nil,
            schema.node["properties"]?.members.count == 1,
            reader.resolved(schema) === schema, reader.form(of: schema).isModel,
            case let all = reader.properties(of: schema),
            all.count == 1, all[0].isRequired, !reader.traits(of: all[0].schema).isNullable, isStructured(all[0].schema)
        else { return nil }
        return all[0]
    }

    /// Whether a body or reply has a name, rather than a place in an operation.
    func isComponent(_ holder: Node) -> Bool {
        Int(holder.key) == nil && holder.key != "requestBody" && holder.key != "default"
            && !holder.key.uppercased().hasSuffix("XX")
    }

    /// A component's own name, or else the operation's, with `suffix`.
    func typeName(for holder: Node, suffix: String) -> String {
        let stem = isComponent(holder) ? Naming.type(holder.ownName) : typeStem
        return stem.hasSuffix(suffix) ? stem : stem + suffix
    }

    func addBody() {
        let start = endpoint.parameters.count
        let fields = declared.filter { $0.text("in") == "formData" }
        let holder =
            operation.node["requestBody"].flatMap { importer.follow($0) ?? $0 }
            ?? declared.last { $0.text("in") == "body" }
        guard ![.get, .head, .trace, .webSocket].contains(operation.method) else {
            return omitBody(holder, fields: fields)
        }
        if let holder {
            for field in fields { warn(.mistake, "a form field cannot go beside a body, and is left out", at: field) }
            document.isExported ? addExportedBody(holder) : addBody(holder)
        } else if !fields.isEmpty {
            for node in fields {
                let name = node.text("name") ?? ""
                let upload = schema(of: node).flatMap { file(name, $0, isRequired: node.isTrue("required"), at: node) }
                endpoint.parameters.append(upload ?? parameter(.field, from: node))
            }
            let kinds = swaggerTypes("consumes").map(\.kind)
            if kinds.contains(.multipart), !kinds.contains(.form) { markMultipart(from: start) }
        }
    }

    private func omitBody(_ holder: Node?, fields: [Node]) {
        let problem = "a \(operation.method.rawValue) request has no body"
        for field in fields {
            warn(.mistake, "\(problem), so this field is in the query", at: field)
            endpoint.parameters.append(parameter(.query, from: field))
        }
        guard let holder, let schema = contents(of: holder, swaggerTypes: "consumes").first?.schema else { return }
        let isEmpty = reader.underlyingForm(schema).isModel && reader.properties(of: schema).isEmpty
        if !isEmpty { warn(.omitted, "\(problem), so this one is left out", at: holder) }
    }

    private func addBody(_ holder: Node) {
        let contents = contents(of: holder, swaggerTypes: "consumes")
        let isRequired = holder.isTrue("required")
        let body = Member(.body, "body", from: holder)
        body.documentation = importer.comment(holder.text("description"))
        guard let content = contents.first else {
            guard holder["$ref"] != nil || holder["in"] != nil else { return }
            body.type = DraftType.json.optional(if: !isRequired)
            return endpoint.parameters.append(body)
        }
        if let skipped = contents.dropFirst().first(where: { $0.type.kind == .multipart }),
            content.type.kind != .multipart,
            parts(of: skipped).contains(where: { file($0.key, $0.schema, isRequired: true, at: holder) != nil })
        {
            warn(.omitted, "a function sends one kind of body, so these files cannot be sent with it", at: skipped.node)
        }
        let place = Importer.Place(name: typeName(for: holder, suffix: "Request"))
        var statedType = content.type.isWildcard ? nil : content.type.written
        switch content.type.kind {
        case .json where !isBinary(content.schema), .anything where isStructured(content.schema):
            if content.type.essence == MediaType.json { statedType = nil }
            if let inner = envelope(content.schema) {
                (body.name, body.options) = (inner.key, ["key: \(StringLiteral.quoted(inner.key))"])
                body.type = importer.type(of: inner.schema, at: place)
            } else {
                body.type = jsonType(of: content, at: place)
            }
        case .form where content.schema.map { shape(of: $0) == .object || isUnion($0) } == true:
            guard let schema = content.schema, !sendsFields(content) else { return addFields(of: content) }
            (body.type, body.options, statedType) = (importer.type(of: schema, at: place), ["form"], nil)
        case .multipart where !parts(of: content).isEmpty:
            let start = endpoint.parameters.count
            addFields(of: content)
            return markMultipart(from: start)
        default:
            body.type = rawType(of: content, bytes: .transfer(.upload))
        }
        if let statedType, TextForm.isMediaType(statedType) {
            body.options.insert(StringLiteral.quoted(statedType), at: 0)
        }
        body.type = body.type?.optional(if: !isRequired)
        endpoint.parameters.append(body)
    }

    /// The type of a body that is not JSON.
    func rawType(of content: Content, bytes: DraftType) -> DraftType {
        if isStructured(content.schema) || content.type.kind == .multipart {
            warn(
                .fallback, "\(quote(content.type.essence)) is not coded from this schema, so the body is 'Data'",
                at: content.node)
            return .scalar(.data)
        }
        let isString = content.schema.map { reader.underlyingForm($0).scalar == .string } ?? false
        let isText = [.text, .form].contains(content.type.kind) || isString && content.type.kind != .binary
        return isText && !isBinary(content.schema) ? .scalar(.string) : bytes
    }

    // MARK: Forms

    /// A named model goes whole, unless its fields have styles of their own.
    private func sendsFields(_ content: Content) -> Bool {
        guard let schema = content.schema, reader.underlyingForm(schema).isModel else { return false }
        return reader.outline(of: schema).reference == nil || !content.node.members("encoding").isEmpty
    }

    /// The properties of a form. Those of all its variants, if it has any.
    private func parts(of content: Content) -> [Property] {
        guard let schema = content.schema.map(reader.underlying) else { return [] }
        guard case .union(let variants, _) = reader.form(of: schema) else { return reader.properties(of: schema) }
        return reader.properties(
            of: reader.schema(.blend(variants.map { reader.underlying($0.schema) }), at: schema.node))
    }

    private func addFields(of content: Content) {
        for part in parts(of: content) where !reader.traits(of: part.schema).isReadOnly && !part.key.isEmpty {
            let (node, encoding) = (part.schema.node, content.node["encoding"]?[part.key])
            let isMultipart = content.type.kind == .multipart
            let saysBytes = encoding?.text("contentType").map { MediaType($0).kind == .binary } ?? false
            let upload =
                isMultipart
                ? file(part.key, part.schema, isRequired: part.isRequired, at: node, saysBytes: saysBytes) : nil
            endpoint.parameters.append(
                upload
                    ?? parameter(
                        .field, part.key, schema: part.schema, isRequired: part.isRequired, at: node, encoding: encoding
                    ))
        }
    }

    /// A `@file` parameter, if the schema is bytes, a list of them, or a choice that has either.
    private func file(_ name: String, _ schema: Schema, isRequired: Bool, at node: Node, saysBytes: Bool = false)
        -> Member?
    {
        var forms = [reader.underlyingForm(schema)]
        if case .union(let variants, nil) = forms[0] { forms = variants.map { reader.underlyingForm($0.schema) } }
        let isList = forms.contains {
            if case .array(let element) = $0 { isBinary(element) || saysBytes } else { false }
        }
        let isSingle = forms.contains { if case .binary = $0 { true } else { saysBytes && $0.scalar != nil } }
        guard isList || isSingle else { return nil }
        let type: DraftType = isList ? .array(.transfer(.upload)) : .transfer(.upload)
        let member = Member(.file, name, type: type.optional(if: !isRequired), from: node)
        member.wireKey = name
        member.documentation = importer.comment(reader.outline(of: schema).description)
        return member
    }

    /// A `@file` makes a body multipart by itself.
    func markMultipart(from start: Int) {
        if !endpoint.parameters[start...].contains(where: { $0.role == .file }) {
            endpoint.attributes.append(DraftAttribute("multipart"))
        }
    }
}
