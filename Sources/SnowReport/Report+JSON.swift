import SnowJSON
import SnowSyntax

extension Report {
    var json: JSONValue { .object(["diagnostics": .array(findings.map(json))]) }

    private func json(_ finding: Finding) -> JSONValue {
        let diagnostic = finding.diagnostic
        let notes = diagnostic.notes.map { object(["message": .string($0.message)], at: $0.location) }
        let fix = diagnostic.fix.map { fix in
            let edits = fix.edits.map {
                object(["replacement": .string($0.replacement)], at: Location(diagnostic.location.file, $0.span))
            }
            return JSONValue.object([
                "message": .string(fix.message), "safe": .bool(fix.isSafe), "edits": .array(edits),
            ])
        }
        return object(
            [
                "id": .string(diagnostic.id), "severity": .string(diagnostic.severity.rawValue),
                "message": .string(diagnostic.message),
                "breaks": finding.breaks.map { .array($0.map(JSONValue.string)) },
                "accepted": finding.isAccepted ? .bool(true) : nil, "notes": .array(notes), "fix": fix,
            ], at: diagnostic.location)
    }

    private func object(_ pairs: KeyValuePairs<String, JSONValue?>, at location: Location?) -> JSONValue {
        let place = location.map { location in
            let (start, end) = (location.position, location.endPosition)
            return JSONValue.object([
                "path": .string(location.file.path), "line": .int(start.line), "column": .int(start.column),
                "endLine": .int(end.line), "endColumn": .int(end.column),
            ])
        }
        return JSONValue(.object((place?.members ?? []) + (JSONValue.object(pairs).members ?? [])))
    }
}
