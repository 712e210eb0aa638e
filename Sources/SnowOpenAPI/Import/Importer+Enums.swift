import SnowJSON
import SnowSemantics
import SnowSyntax

/// Enums, unions, and the defaults that may name their cases.
extension Importer {
    func fillEnum(_ declaration: Declaration, _ cases: [Form.Case]) {
        declaration.kind = .enumeration
        if case .integer = cases.first?.value { declaration.target = .scalar(.int) }
        declaration.members = zip(cases, names(of: cases)).map { enumCase, name in
            let member = Member(.enumCase, name, from: declaration.origin)
            member.value = Self.isImplied(enumCase.value, by: name) ? nil : enumCase.value.literal
            member.documentation = comment(enumCase.description)
            return member
        }
    }

    static func isImplied(_ value: RawValue, by name: String) -> Bool {
        value.literal.utf8.elementsEqual("\"\(name)\"".utf8)
    }

    private func names(of cases: [Form.Case]) -> [String] {
        let stated = cases.compactMap(\.name)
        if document.isExported, stated.count == cases.count, stated.allSatisfy(Identifier.isValid) { return stated }
        return Naming.members(cases.map { $0.name ?? Self.words(for: $0.value) }, or: "empty")
    }

    private static func words(for value: RawValue) -> String {
        switch value {
        case .string(let text): text
        case .integer(let number): number < 0 ? "minus\(number.magnitude)" : "value\(number)"
        }
    }

    func fillUnion(_ union: Declaration, _ variants: [Form.Variant], tag: String?) {
        union.kind = .union
        if let tag { union.attributes.append(DraftAttribute("tag", strings: tag)) }
        if case .integer = variants.first?.tags.first { union.target = .scalar(.int) }
        var texts = variants.map(words(for:))
        let isByType = variants.allSatisfy {
            reader.outline(of: $0.schema).reference != nil && stringTag(of: $0) == nil
        }
        if isByType { texts = Naming.withoutSharedEnding(texts) }
        let names = Naming.members(texts, or: "empty")
        union.members = zip(variants, names).map { variant, name in
            let member = Member(.variant, name, from: variant.schema.node)
            let place = Place(name: Naming.type(name), parent: union)
            member.type =
                tag == nil ? type(of: variant.schema, at: place) : payload(variant.schema, tag: tag, at: place)
            if !variant.tags.isEmpty, variant.tags.count > 1 || !Self.isImplied(variant.tags[0], by: name) {
                member.attributes = [DraftAttribute("key", variant.tags.map(\.literal))]
            }
            if !isNamed(variant.schema.node) { member.documentation = comment(variant.schema.node.text("description")) }
            return member
        }
    }

    /// A tagged variant holds a model, or nothing.
    private func payload(_ schema: Schema, tag: String?, at place: Place) -> DraftType? {
        let end = reader.resolved(schema)
        let hasName = isNamed(end.node)
        let keys = reader.facets(of: end).properties.map(\.key)
        if keys.isEmpty || keys == [tag] && !(hasName && end.isWritten) {
            if case .dictionary = reader.form(of: end) {
                warnings.add(.omitted, "a tagged variant keeps only the keys that it names", at: schema.node)
            }
            return nil
        }
        guard reader.form(of: end).isModel, end.isWritten || !hasName else {
            let fields = reader.sharedPart(of: end)
            return hasName ? .declared(declaration(ofModel: fields), []) : type(of: fields, at: place)
        }
        return type(of: schema, at: place)
    }

    private func words(for variant: Form.Variant) -> String {
        stringTag(of: variant) ?? words(for: variant.schema) ?? variant.tags.first.map(Self.words(for:)) ?? "object"
    }

    private func stringTag(of variant: Form.Variant) -> String? {
        if variant.tags.count == 1, case .string(let tag) = variant.tags[0] { tag } else { nil }
    }

    private func words(for schema: Schema, isElement: Bool = false) -> String? {
        if case .only(let type, _) = schema.source { return type.rawValue }
        let target = reader.outline(of: schema).reference ?? (try? document.end(of: schema.node))
        if let target, isNamed(target) { return typeName(of: target) }
        if let title = schema.node.text("title"), title.utf8.count <= 40 { return title }
        switch reader.underlyingForm(schema) {
        case .scalar(let scalar): return scalar.rawValue
        case .binary: return "bytes"
        case .array(let element):
            return isElement ? "list" : (element.flatMap { words(for: $0, isElement: true) } ?? "") + " list"
        case .dictionary: return "dictionary"
        case .enumeration(let cases): return cases.count == 1 ? Self.words(for: cases[0].value) : "option"
        case .model:
            let properties = reader.properties(of: schema)
            return isElement ? nil : (properties.last(where: \.isRequired) ?? properties.last).map { "with " + $0.key }
        case .union, .same: return nil
        }
    }

    // MARK: Defaults

    func setDefault(of member: Member, from schema: Schema) {
        guard let node = reader.traits(of: schema).defaultValue else { return }
        member.value = literal(node.value, for: schema)
        guard member.value == nil else { return }
        switch reader.underlyingForm(schema) {
        case .model, .union, .scalar(.data):
            warnings.add(.omitted, "a spec has no literal for this default, so it is left out", at: node)
        default:
            warnings.add(
                .mistake, "the default \(quote(node.value.text())) does not fit its type, and is left out", at: node)
        }
    }

    /// `nil` if the value is of another kind than the schema. The checker sees to its range and form.
    func literal(_ value: JSONValue, for schema: Schema?, depth: Int = 0) -> String? {
        let form = schema.map(reader.underlyingForm) ?? .json
        func list(_ items: [String?], empty: String) -> String? {
            guard depth < 8, !items.contains(nil) else { return nil }
            return items.isEmpty ? empty : "[\(items.compactMap { $0 }.joined(separator: ", "))]"
        }
        switch (value.kind, form) {
        case (.null, _):
            return "nil"
        case (.bool(let flag), .scalar(.bool)), (.bool(let flag), .scalar(.json)):
            return String(flag)
        case (.number(let text), .scalar(let scalar)) where [.int, .int32, .int64, .uint64].contains(scalar):
            return NumberLiteral(text)?.isInteger == true
                ? text : Double(text).flatMap(Int64.init(exactly:)).map { String($0) }
        case (.number(let text), .scalar(let scalar)) where [.float, .double, .decimal, .json].contains(scalar):
            return text
        case (.string(let text), .scalar(let scalar)) where [.string, .url, .uuid, .date, .day, .json].contains(scalar):
            return StringLiteral.quoted(text)
        case (.string(let text), .enumeration(let cases)), (.number(let text), .enumeration(let cases)):
            let index = cases.firstIndex { $0.value == .string(text) || $0.value == Int64(text).map(RawValue.integer) }
            return index.map { "." + names(of: cases)[$0] }
        case (.array(let elements), .array), (.array(let elements), .scalar(.json)):
            return list(elements.map { literal($0, for: form.element, depth: depth + 1) }, empty: "[]")
        case (.object(let members), .dictionary), (.object(let members), .scalar(.json)):
            let entries = members.map { member in
                literal(member.value, for: form.element, depth: depth + 1).map {
                    "\(StringLiteral.quoted(member.key)): \($0)"
                }
            }
            return list(entries, empty: "[:]")
        default:
            return nil
        }
    }
}
