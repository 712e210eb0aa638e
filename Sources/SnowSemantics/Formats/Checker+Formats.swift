import SnowSyntax

extension Checker {
    /// The default format of the file's dates.
    func checkDatesLines(of tree: SyntaxTree) -> ValueFormat? {
        guard let line = tree.datesLines.first else { return nil }
        for extra in tree.datesLines.dropFirst() {
            report(.repeatedLine("dates"), at: extra.span, notes: [note("first written here", at: line.span)])
        }
        guard !line.isBroken, let definition = AttributeDefinition.named(AttributeName.format.rawValue).first,
            let attribute = match(line, to: definition), let format = checkFormat(attribute, of: .date)
        else { return nil }
        if format.scalars.contains(.date) { return format }
        report(.notADateFormat(format.spelling[0]), at: attribute.arguments[0].span)
        return nil
    }

    /// Gives each `Date` in `type` that has no format that of the file.
    func applyingFileDates(to type: TypeUse) -> TypeUse {
        guard !fileDates.isEmpty, let dates = fileDates[file.path] else { return type }
        var type = type
        type.coding.format = type.resolved.completing(type.coding.format) { $0 == .scalar(.date) ? dates : nil }
        if case .arguments = type.coding.format { hasFormattedArguments = true }
        return type
    }

    func applyingFormat(of attributes: Attributes, to type: TypeUse) -> TypeUse {
        guard let attribute = attributes[.format] else { return type }
        let scalar: Scalar? = if case .scalar(let scalar) = type.resolved.innermost { scalar } else { nil }
        guard let format = checkFormat(attribute, of: scalar) else { return type }
        guard let scalar, format.scalars.contains(scalar) else {
            let isGeneric = !type.resolved.innermost.children.isEmpty
            let hint = Diagnostic.Note("a generic argument gets its format from an alias that has '@format'")
            report(
                .unsuitableFormat(format, for: describe(type.written)), at: attribute.span,
                notes: isGeneric ? [hint] : [])
            return type
        }
        var type = type
        type.coding.format = format
        return type
    }

    /// Whether the format suits `scalar` is left to the caller, but a pattern is checked for a `Date` or a `Day`.
    private func checkFormat(_ attribute: Attribute, of scalar: Scalar?) -> ValueFormat? {
        let zone = attribute.option("zone")
        if let zone, !checkZone(zone) { return nil }
        guard let first = attribute.arguments.first else {
            if zone == nil {
                report(.wrongArguments(AttributeDefinition.named(attribute.name.rawValue)[0]), at: attribute.span)
            }
            return zone?.string.map(ValueFormat.zone)
        }
        guard let text = first.string else {
            if let zone { report(.needlessZone("the format '\(first.word ?? "")'"), at: zone.span) }
            return zone == nil ? first.word.flatMap(ValueFormat.init(word:)) : nil
        }
        if ValueFormat(word: text) != nil {
            report(.invalidPattern("there is only the name of a format"), at: first.span, suggesting: text)
            return nil
        }
        let format = ValueFormat.pattern(text, zone: zone?.string)
        guard scalar == .date || scalar == .day else { return format }
        let pattern = DatePattern(text)
        if let mistake = pattern.firstMistake(isForDay: scalar == .day) {
            report(
                .invalidPattern(mistake.reason), at: first.span, suggesting: mistake.mended.map(StringLiteral.quoted))
        } else if scalar == .day, let zone {
            report(.needlessZone("a 'Day'"), at: zone.span)
        } else if scalar == .date, zone == nil, !pattern.hasOffset {
            report(
                .patternNeedsZone, at: first.span, fix: .insert(#", zone: "UTC""#, at: first.span.end, isSafe: false))
        } else {
            return format
        }
        return nil
    }

    private func checkZone(_ value: AttributeSyntax.Value) -> Bool {
        guard let name = value.string, !TimeZones.isValid(name) else { return true }
        let nearest = TimeZones.respelling(of: name) ?? suggest(name, among: TimeZones.names)
        report(.unknownZone(name), at: value.span, suggesting: nearest.map(StringLiteral.quoted))
        return false
    }
}
