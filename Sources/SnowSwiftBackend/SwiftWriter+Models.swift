import SnowSemantics
import SnowSyntax

extension SwiftWriter {
    /// A field with the pieces of Swift that its several lines share.
    private final class Property {
        let field: Field
        let name: String
        let type: String
        /// Reaches the value without a deprecation warning: a stored property, or a place in the box.
        let storage: String

        init(_ field: Field, type: String, storage: String?) {
            self.field = field
            name = identifier(field.symbol.swiftName)
            self.type = type
            self.storage = storage ?? name
        }
    }

    /// Writes the struct. The fields of a boxed model are left to ``writeBoxedFields(of:)``.
    func write(_ model: Model, of type: TypeDeclaration) {
        let generics = model.genericParameters.map {
            "\(identifier($0.swiftName)): Swift.Codable & Swift.Hashable & Swift.Sendable"
        }
        let name = names[type.id].declared + (generics.isEmpty ? "" : "<\(generics.joined(separator: ", "))>")
        let kind = model.isBoxed ? "_BoxedModel" : "_DescribedModel"
        let identifiable = model.identity == nil ? "" : ", Swift.Identifiable"
        block("\(access)nonisolated struct \(name): SnowRuntime.\(kind)\(identifiable)") {
            if model.isBoxed {
                line("private var \(boxName(of: model, in: type)) = SnowRuntime._Box(Self.self)")
                // Without an initializer of its own, the struct would get an `init()` that sets no field.
                line("private init(_: Swift.Never) {}")
            } else {
                writeMembers(of: model, storedProperties(of: model, in: type), box: nil)
            }
            if generics.isEmpty { return writeNestedTypes(of: type) }
            if !type.nested.isEmpty { blankLine() }
            for id in type.nested { writeAlias(of: api[id], target: names.reference(to: id, from: scope, in: api)) }
        }
    }

    /// They stand in an extension, because swiftc recompiles every user of a struct whose own body has changed.
    func writeBoxedFields(of type: TypeDeclaration) {
        if let model = type.model, model.isBoxed {
            scope = type.id
            defer { scope = nil }
            let box = boxName(of: model, in: type)
            let properties = model.fields.enumerated().map { index, field in
                Property(field, type: spell(field.type), storage: "\(box)[\(index)]")
            }
            blankLine()
            block("nonisolated extension \(names[type.id].path)") { writeMembers(of: model, properties, box: box) }
        }
        for id in type.nested { writeBoxedFields(of: api[id]) }
    }

    private func storedProperties(of model: Model, in type: TypeDeclaration) -> [Property] {
        var taken: Set<String> = []
        return model.fields.map { field in
            guard field.symbol.deprecation != nil else { return Property(field, type: spell(field.type), storage: nil) }
            if taken.isEmpty { taken = memberNames(of: model, in: type) }
            return Property(field, type: spell(field.type), storage: hidden(field.symbol.swiftName, among: &taken))
        }
    }

    private func boxName(of model: Model, in type: TypeDeclaration) -> String {
        var taken = memberNames(of: model, in: type)
        return hidden("box", among: &taken)
    }

    private func memberNames(of model: Model, in type: TypeDeclaration) -> Set<String> {
        names[type.id].memberTypes.union(model.fields.map(\.symbol.swiftName))
    }

    /// A new name for a private property.
    private func hidden(_ stem: String, among taken: inout Set<String>) -> String {
        var name = "_" + stem
        while !taken.insert(name).inserted { name += "_" }
        return identifier(name)
    }

    private func writeMembers(of model: Model, _ properties: [Property], box: String?) {
        for (index, property) in properties.enumerated() {
            let declaration: Code = box.map { boxed(property, at: index, in: $0) } ?? stored(property)
            document(property.field.symbol.documentation)
            deprecate(property.field.symbol)
            line("\(access)\(declaration)")
        }
        if let identity = model.identity?.symbol.name, identity != "id",
            let property = properties.first(where: { $0.field.symbol.name == identity })
        {
            line("\(access)var id: \(property.type) { self.\(property.storage) }")
        }
        blankLine()
        writeInitializer(properties, box: box)
        blankLine()
        block("\(access)static func _describe(_ schema: SnowRuntime._Schema)") {
            let identity = model.identity?.wireKey
            for property in properties {
                describe(property, isBoxed: box != nil, isIdentity: property.field.wireKey == identity)
            }
            writeExamples(of: model)
        }
    }

    /// The declaration that callers see. For a deprecated field, it first writes the property that holds the value.
    private func stored(_ property: Property) -> Code {
        let (field, storage) = (property.field, property.storage)
        var declaration: Code = "var \(storage): \(property.type)"
        if field.isConstant, let value = field.defaultValue {
            declaration = "let \(storage): \(property.type) = \(literal(value, of: field.type.resolved))"
        }
        guard storage != property.name else { return declaration }
        line("private \(declaration)")
        return computed(property, setter: "set { self.\(storage) = newValue }")
    }

    /// Without `_modify`, each append to an array would copy it.
    private func boxed(_ property: Property, at index: Int, in box: String) -> Code {
        computed(
            property,
            setter:
                "set { self.\(box).set(\(index.description), newValue) } _modify { yield &self.\(property.storage) }")
    }

    private func computed(_ property: Property, setter: Code) -> Code {
        let value: Code = "self.\(property.storage)"
        let accessors: Code = property.field.isConstant ? value : "get { \(value) } \(setter)"
        return "var \(property.name): \(property.type) { \(accessors) }"
    }

    private func writeInitializer(_ properties: [Property], box: String?) {
        let parameters: [Code] = properties.filter { !$0.field.isConstant }.map {
            "\($0.name): \($0.type)\(defaultArgument(of: $0.field))"
        }
        block("\(access)init(\(Code(list: parameters)))") {
            for (index, property) in properties.enumerated() where !property.field.isConstant {
                line(
                    box.map { "self.\($0).set(\(index.description), \(property.name))" }
                        ?? "self.\(property.storage) = \(property.name)")
            }
        }
    }

    private func describe(_ property: Property, isBoxed: Bool, isIdentity: Bool) {
        let field = property.field
        let key: Code = "\(StringLiteral.quoted(field.wireKey)), stated: \(field.isKeyStated.description)"
        // Another module may use a generic model with any argument.
        let takesFormats = api.hasFormattedArguments || options.access.isShared
        let format = takesFormats ? field.type.swiftFormatInGenericModel : field.type.swiftFormat
        var rules = format.map { ".with(format: \($0))" } ?? ""
        if field.isRest {
            rules += ".asRest()"
        } else if let value = field.defaultValue, field.isConstant || value != .null || !field.type.resolved.isOptional
        {
            rules += ".with(\(field.isConstant ? "constant" : "default"): \(literal(value, of: field.type.resolved)))"
        }
        if field.coding.isLossy, !field.isRequired, !field.isRest { rules += ".lossy()" }
        if field.coding.isSecret { rules += ".secret()" }
        if isIdentity, field.wireKey != "id" { rules += ".identity()" }
        // `\Self.ID` would name a type, if the model has one of that name.
        guard isBoxed else { return line("schema.add(\\Self.self.\(property.storage), \(key))\(rules)") }
        let name = StringLiteral.quoted(field.symbol.swiftName)
        line("SnowRuntime._Field<\(property.type)>.add(to: schema, \(name), \(key))\(rules)")
    }
}
