import SnowJSON
import SnowSyntax
import SnowYAML
import TestSupport
import XCTest

final class RealDocumentTests: XCTestCase {
    func testEveryOperationIsImportedAndSurvivesAnExport() throws {
        guard let paths = try OpenAPISamples.realDocuments() else { throw XCTSkip(OpenAPISamples.noDocuments) }
        for path in paths {
            let text = try readText(atPath: path)
            let methods: Set<String> = ["get", "put", "post", "delete", "options", "head", "patch", "trace"]
            let items = try XCTUnwrap(readYAML(text)["paths"]?.members).flatMap { $0.value.members ?? [] }
            let imported = try Imported(SourceFile(path: path, text: text)) { _ in nil }
            XCTAssertEqual(imported.endpointCount, items.count { methods.contains($0.key) }, path)
            try assertRoundTrip(of: imported.api, path)
        }
    }

    func testYAMLValuesAreThoseOfAnIndependentReader() throws {
        let script = """
            import json, sys
            from ruamel.yaml import YAML
            yaml = YAML(typ="safe", pure=True)
            # This reader adds timestamps to YAML 1.2's core schema.
            yaml.constructor.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)
            theirs = json.dumps(yaml.load(open(sys.argv[1], "rb")))
            def normal(text): return json.dumps(json.loads(text), sort_keys=True)
            print(normal(theirs) == normal(sys.stdin.read()))
            """
        guard let python = OpenAPISamples.python else { throw XCTSkip(OpenAPISamples.noPython) }
        guard let paths = try OpenAPISamples.realDocuments() else { throw XCTSkip(OpenAPISamples.noDocuments) }
        for path in paths where path.hasSuffix(".yaml") {
            let result = try shell([python, "-c", script, path], input: readYAML(readText(atPath: path)).text())
            XCTAssertEqual(result.output, "True\n", "\(path): \(result.transcript)")
        }
    }
}
