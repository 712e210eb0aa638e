import SnowAnalysis
import SnowSemantics
import SnowSyntax

extension WireComparison {
    /// Compares the members of a pair of which at least one side is declared. Neither side is optional.
    func open(_ pair: Pair, blame: Blame) {
        let (before, after) = (old.declaration(of: pair.old), new.declaration(of: pair.new))
        let (oldChoices, newChoices) = (before.flatMap(Choices.init), after.flatMap(Choices.init))
        let location = after?.symbol.location
        let shapes = pair.direction.writerAndReader(old: old.shape(of: pair.old), new: new.shape(of: pair.new))
        let fits: Bool
        switch shapes {
        case (.object, .object):
            func fields(of type: ValueType, _ format: ValueFormat?, in api: API) -> [Slot] {
                (Slot.fields(of: type, format: format, in: api, isText: pair.isText) ?? []).filter {
                    $0.key != pair.tagKey
                }
            }
            let slots = (
                old: fields(of: pair.old, pair.oldFormat, in: old), new: fields(of: pair.new, pair.newFormat, in: new)
            )
            return compare(slots.old, slots.new, pair.direction, in: location, blame: blame)
        case (.untagged, _), (_, .untagged):
            return compareAlternatives(pair, oldChoices, newChoices, in: location, blame: blame)
        case (.enumeration, .enumeration), (.tagged, .tagged):
            guard let oldChoices, let newChoices, let after else { return }
            return compare(oldChoices, newChoices, of: after, pair, blame: blame)
        case (.object, .map(let value)):
            fits = value.type == .scalar(.json)
        case (.map(let value), .object(let fields)) where !fields.contains(where: { $0.isRequired || $0.isConstant }):
            fits =
                fields.allSatisfy {
                    [value.type, .scalar(.json)].contains(
                        $0.isRest ? $0.type.resolved.children[0] : $0.type.resolved.present)
                }
                && fields.contains(where: \.isRest)
        case (.enumeration(let writer), .scalar(let reader, _)):
            fits = reader.reads(writer.rawType.scalar, asText: pair.isText)
        case (.scalar(let writer, _), .enumeration(let reader)):
            // An app keeps a value that it does not know, but a server has no use for one.
            fits =
                pair.direction == .reply && reader.unknownCase != nil
                && reader.rawType.scalar.reads(writer, asText: false)
        default:
            fits = false
        }
        if !fits { failWhole(blame) }
    }

    // MARK: Fields and parameters

    func compare(_ before: [Slot], _ after: [Slot], _ direction: Direction, in owner: Location?, blame: Blame) {
        let oldKeys = Set(before.map(\.key))
        // A key repeats when a spread model shares it with another parameter. Its uses then pair up in order.
        let byKey = Dictionary(grouping: after, by: \.key)
        let added = after.filter { !oldKeys.contains($0.key) }
        var addedByName = added.indexed(by: \.symbol.name)
        var turns: [String: Int] = [:]
        let oldNames = Set(before.map(\.symbol.name))
        let byName = after.indexed(by: \.symbol.name)
        let newRest = after.first(where: \.isRest)
        func reportMove(of slot: Slot, to moved: Slot) {
            let message = "\(moved.name) moved from '\(slot.key)' to '\(moved.key)'"
            report(Change(.keyChanged, message, from: slot.key, to: moved.key, at: moved.symbol.location), blame: blame)
        }
        for slot in before {
            if let rivals = byKey[slot.key] {
                let match = rivals[min(turns[slot.key, default: 0], rivals.count - 1)]
                turns[slot.key, default: 0] += 1
                // Values that traded keys still decode, as each other. Two placeholders are a change of the route.
                if match.symbol.name != slot.symbol.name, oldNames.contains(match.symbol.name),
                    let moved = byName[slot.symbol.name], moved.key != slot.key, !slot.isInPath || !moved.isInPath
                {
                    reportMove(of: slot, to: moved)
                } else {
                    compare(slot, match, direction, blame: blame)
                }
            } else if let moved = addedByName.removeValue(forKey: slot.symbol.name) {
                // Even an optional value is then lost without a word.
                reportMove(of: slot, to: moved)
            } else if direction == .request, !slot.isRest, let rest = newRest {
                compare(slot, withRest: rest, direction, blame: blame)
            } else if direction == .request || slot.isRequired {
                let kind: ChangeKind = slot.isField ? .fieldRemoved : .parameterRemoved
                report(Change(kind, removing: slot.name, declaredAt: slot.symbol.location, from: owner), blame: blame)
            }
        }
        if direction == .reply, let rest = before.first(where: \.isRest) {
            for slot in added { compare(slot, withRest: rest, direction, blame: blame) }
        }
        for slot in added where direction == .request && addedByName[slot.symbol.name] != nil {
            // Snow's own decoder does without a constant, but a server that is always sent one may not.
            guard slot.isRequired || slot.isConstant else { continue }
            let kind: ChangeKind = slot.isField ? .fieldAdded : .parameterAdded
            let value = "\(slot.key): \(new.describe(slot.type))"
            report(Change(kind, "required \(slot.name) was added", to: value, at: slot.symbol.location), blame: blame)
        }
    }

    /// A key that only the writer names lands in the reader's `@rest` field.
    private func compare(_ written: Slot, withRest rest: Slot, _ direction: Direction, blame: Blame) {
        let element = rest.type.children[0]
        let location = (direction == .request ? rest : written).symbol.location
        let site = Site(
            blame: blame, name: { written.name },
            change: { Change(.typeChanged, "\(written.name) does not fit the '@rest' \(rest.name)", at: location) })
        let pair = Pair(old: written.type.present, new: element, direction: direction, isText: written.isText)
        compare(
            direction == .request
                ? pair.with(formats: written.format, rest.format)
                : pair.with(pair.new, pair.old).with(formats: rest.format, written.format), at: site)
    }

    private func compare(_ before: Slot, _ after: Slot, _ direction: Direction, blame: Blame) {
        let (writer, reader) = direction.writerAndReader(old: before, new: after)
        let location = after.symbol.location
        let site = site(after.name, before.type, after.type, at: location, blame: blame)
        if writer.type.mayBeAbsent, reader.isRequired { fail(site) }
        // An app always sends a default, but a server may leave it to the reader.
        if direction == .reply, after.defaultValue != nil, !after.isConstant, before.isRequired {
            var change = Change(.defaultAdded, "\(after.name) now has a default", at: location)
            change.notes = [.init("a reply may now leave it out, and old apps require it")]
            report(change, blame: blame)
        }
        // An explicit `null` asks for a value to be cleared, which a plain optional cannot tell from no value.
        if direction == .request, before.type.isPatch, !after.type.isPatch { fail(site) }
        if before.style != after.style { reportEncoding(from: before.style, to: after.style, at: site) }
        var pair = Pair(
            old: before.type.present, new: after.type.present, direction: direction,
            isText: before.isText && after.isText
        )
        .with(formats: before.format, after.format)
        if reader.isConstant { compareFormats(pair, at: site) }
        if reader.isConstant, !writer.isConstant || constant(of: before, in: old) != constant(of: after, in: new) {
            let values = [before, after].map { $0.isConstant ? $0.defaultValue?.literal : nil }
            let message = "\(after.name) changed from \(values[0] ?? "any value") to \(values[1] ?? "any value")"
            report(Change(.constantChanged, message, from: values[0], to: values[1], at: location), blame: blame)
        } else if !reader.isConstant {
            if before.repeatsKey, after.repeatsKey, case .array(let element) = pair.new {
                if case .array = pair.old {} else { pair.new = element }
            }
            compare(pair, at: site)
        }
    }

    /// As it is sent, so that an enum's case equals its raw value.
    private func constant(of slot: Slot, in api: API) -> Value? {
        guard case .enumCase(let name)? = slot.defaultValue,
            let choices = api.declaration(of: slot.type.present).flatMap(Choices.init)
        else { return slot.defaultValue?.canonical }
        switch choices.all.first(where: { $0.symbol.name == name })?.values.first {
        case .string(let text): return .string(text)
        case .integer(let number): return Value.number(String(number)).canonical
        case nil: return nil
        }
    }

    // MARK: Enums and unions

    private func compare(_ before: Choices, _ after: Choices, of type: TypeDeclaration, _ pair: Pair, blame: Blame) {
        let location = type.symbol.location
        if let from = before.rawType?.rawValue, let to = after.rawType?.rawValue, from != to {
            return report(
                Change(of: "the raw type of '\(type.qualifiedName)'", from: from, to: to, at: location), blame: blame)
        }
        if let from = before.tagKey.map(StringLiteral.quoted), let to = after.tagKey.map(StringLiteral.quoted),
            from != to
        {
            let message = "the tag of '\(type.qualifiedName)' changed from \(from) to \(to)"
            report(Change(.keyChanged, message, from: before.tagKey, to: after.tagKey, at: location), blame: blame)
        }
        let isRequest = pair.direction == .request
        let (writer, reader) = pair.direction.writerAndReader(old: before, new: after)
        let byValue = Dictionary(reader.all.flatMap { choice in choice.values.map { ($0, choice) } }) { first, _ in
            first
        }
        let byName = reader.all.indexed(by: \.symbol.name)
        for choice in writer.all {
            for value in isRequest ? Array(choice.values.prefix(1)) : choice.values {
                let namesake = byName[choice.symbol.name]
                let match = byValue[value]
                // A case that lost its value, or traded it with another, is misread even by an open type.
                if let namesake, Set(namesake.values).isDisjoint(with: choice.values) || isRequest && match == nil {
                    let moved = isRequest ? namesake : choice
                    let message = "the value of \(after.name(of: moved)) changed"
                    report(Change(.keyChanged, message, at: moved.symbol.location), blame: blame)
                } else if let match {
                    let (oldChoice, newChoice) = isRequest ? (choice, match) : (match, choice)
                    comparePayloads(oldChoice, newChoice, of: after, pair, blame: blame)
                } else if isRequest || reader.unknownCase == nil {
                    reportUnmatched(choice, of: writer, pair.direction, in: location, blame: blame)
                }
            }
        }
    }

    private func comparePayloads(
        _ before: Choices.Choice, _ after: Choices.Choice, of choices: Choices, _ pair: Pair, blame: Blame
    ) {
        let nothing = ValueType.transfer(.void, arguments: [])
        let site = site(
            choices.name(of: after), before.payload ?? nothing, after.payload ?? nothing, at: after.symbol.location,
            blame: blame)
        if let oldType = before.payload, let newType = after.payload {
            let payloads = Pair(old: oldType, new: newType, direction: pair.direction, tagKey: choices.tagKey)
            return compare(payloads.with(formats: before.format, after.format), at: site)
        }
        guard before.payload != nil || after.payload != nil else { return }
        func fields(_ choice: Choices.Choice, in api: API) -> [Slot] {
            (choice.payload.flatMap { Slot.fields(of: $0, format: choice.format, in: api) } ?? []).filter {
                $0.key != choices.tagKey
            }
        }
        compare(fields(before, in: old), fields(after, in: new), pair.direction, in: nil, blame: replacement(at: site))
    }

    func reportUnmatched(
        _ choice: Choices.Choice, of writer: Choices, _ direction: Direction, in owner: Location?, blame: Blame
    ) {
        let (name, location) = (writer.name(of: choice), choice.symbol.location)
        report(
            direction == .request
                ? Change(.caseRemoved, removing: name, declaredAt: location, from: owner)
                : Change(.caseAdded, "\(name) was added", at: location), blame: blame)
    }
}
