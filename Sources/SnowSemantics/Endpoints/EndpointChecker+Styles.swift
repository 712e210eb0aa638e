import SnowSyntax

// The options of `@query`, `@field` and `@file`.
extension EndpointChecker {
    func checkStyle(
        _ style: ParameterStyle?, of attribute: Attribute, suits layout: ParameterLayout, _ type: TypeUse
    ) {
        let suits =
            switch (style, layout) {
            case (_, .any), (nil, .single), (nil, .object), (.deep, .object), (.deep, .list), (.brackets, .list),
                (.indexed, .list):
                true
            case (_, .list(let element)): element == .single || element == .any
            default: false
            }
        guard !suits else { return }
        checker.report(
            .unsuitableStyle(style, checker.describe(type.written)),
            at: attribute.option("style")?.span ?? attribute.span)
    }

    func checkArrayStyle(of attribute: Attribute) -> ParameterStyle? {
        guard let option = attribute.option("arrays"), let word = option.word else { return nil }
        let style = attribute.option("style")
        if style?.word == ParameterStyle.deep.rawValue { return ParameterStyle(rawValue: word) }
        let start = attribute.syntax.arguments.first { $0.label?.text == "arrays" }?.span.start ?? option.span.start
        checker.report(
            .arraysNeedDeep, at: option.span,
            fix: style == nil ? .insert("style: deep, ", at: start, isSafe: false) : nil)
        return nil
    }

    func checkPartType(of attribute: Attribute, on parameter: Parameter) -> String? {
        guard let option = attribute.option("type"), let type = option.string else { return nil }
        let isMultipart = attributes.mayInclude(.multipart) || syntax.parameters.contains { $0.preamble[.file] != nil }
        let isStyled = attribute.option("style") != nil
        if !TextForm.isMediaType(type) {
            checker.report(.invalidMediaType(type), at: option.span)
        } else if type.prefix(while: { $0 != ";" }).contains("*") {
            checker.report(.wildcardPartType, at: option.span)
        } else if attribute.name == .file {
            return type
        } else if !isMultipart {
            checker.report(.typeNeedsMultipart, at: option.span)
        } else if TextForm.isJSONType(type), isStyled {
            checker.report(.styledJSONPart, at: option.span)
        } else if !TextForm.isJSONType(type), !isStyled, [.object, .list(.object)].contains(parameter.layout) {
            checker.report(.objectNeedsJSONPart(checker.describe(parameter.type.written)), at: option.span)
        } else {
            return type
        }
        return nil
    }
}
