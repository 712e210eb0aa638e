import SnowJSON
import SnowSyntax

extension YAMLReader {
    mutating func readFlowCollection() throws(YAMLSyntaxError) -> JSONValue {
        try anchors.enterCollection(at: offset)
        defer { anchors.leaveCollection() }
        let start = offset
        let isMapping = byte == ASCII.leftBrace
        let closer = isMapping ? ASCII.rightBrace : Indicator.rightBracket
        var elements: [JSONValue] = []
        var mapping = Mapping()
        offset += 1
        while true {
            try skipFlowTrivia(opener: start)
            if byte == closer { break }
            let (key, value) = try readFlowEntry(opener: start)
            if isMapping {
                try add(key, value ?? JSONValue(.null, span: key.span), to: &mapping)
            } else if let value {
                var pair = Mapping()
                try add(key, value, to: &pair)
                elements.append(JSONValue(.object(pair.resolved), span: Span(key.span.start, offset)))
            } else {
                elements.append(key)
            }
            if byte == closer { break }
            guard byte == Indicator.comma else { throw error("expected ',' or '\(isMapping ? "}" : "]")'") }
            offset += 1
        }
        offset += 1
        return JSONValue(isMapping ? .object(mapping.resolved) : .array(elements), span: Span(start, offset))
    }

    private mutating func skipFlowTrivia(opener: Int) throws(YAMLSyntaxError) {
        skipTrivia()
        if isAtEndOfDocument { throw error("this '\(text(opener, opener + 1))' is never closed", at: opener) }
    }

    /// A node, and the value if it is the key of a pair.
    private mutating func readFlowEntry(opener: Int) throws(YAMLSyntaxError) -> (JSONValue, JSONValue?) {
        guard !Indicator.isFlow(byte) || byte | 0x20 == ASCII.leftBrace else { throw error("expected a value") }
        let isExplicit = isAt(indicator: ASCII.questionMark)
        if isExplicit { offset += 1 }
        let key = try readFlowNode(opener: opener)
        guard byte == ASCII.colon else { return (key, isExplicit ? JSONValue(.null, span: Span(at: offset)) : nil) }
        offset += 1
        // The pair in `[a: b]` is a level of its own.
        let isPair = bytes[opener] == Indicator.leftBracket
        if isPair { try anchors.enterCollection(at: offset) }
        defer { if isPair { anchors.leaveCollection() } }
        return (key, try readFlowNode(opener: opener))
    }

    /// Reads a node, which may be empty, and the trivia around it.
    private mutating func readFlowNode(opener: Int) throws(YAMLSyntaxError) -> JSONValue {
        var properties = Properties()
        repeat { try skipFlowTrivia(opener: opener) } while try readProperty(into: &properties)
        let isEmpty = endsPlain(at: offset, inFlow: true)
        if isEmpty, byte | 0x20 != ASCII.leftBrace { return finish(emptyValue(at: offset, properties), properties) }
        let value = try readContent(properties, context: .flow)
        try skipFlowTrivia(opener: opener)
        return value
    }
}
