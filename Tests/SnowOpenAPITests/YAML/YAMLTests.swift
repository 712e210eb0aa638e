import SnowJSON
import SnowYAML
import XCTest

func readYAML(_ text: String) throws(YAMLSyntaxError) -> JSONValue { try JSONValue(parsingYAML: Array(text.utf8)) }

final class YAMLTests: XCTestCase {
    static let samples: [(yaml: String, json: String)] = [
        ("", "null"),
        ("# only a comment", "null"),
        ("a: 1\nb:\n  c: [x, y]\n  d:\ne: f # note", #"{"a":1,"b":{"c":["x","y"],"d":null},"e":"f"}"#),
        ("a:\n- 1\n- - 2\n  - 3\n- k: v\n  l: w\n-\nb: 2", #"{"a":[1,[2,3],{"k":"v","l":"w"},null],"b":2}"#),
        ("%YAML 1.2\n--- # start\na: 1\n...\n", #"{"a":1}"#),
        ("--- [1]\n---\n", "[1]"),
        ("? long key\n: - 1\n  - 2\n? other\nlast: 3", #"{"long key":[1,2],"other":null,"last":3}"#),
        ("200: ok\n1.10: v\ntrue: t\n~: n\n'q': 1", #"{"200":"ok","1.10":"v","true":"t","~":"n","q":1}"#),
        ("/a/{id}:\n  url: http://x/#y\n  t: a:b", #"{"/a/{id}":{"url":"http://x/#y","t":"a:b"}}"#),
        ("a: one\n  two\n\n  - three\nb: x", #"{"a":"one two\n- three","b":"x"}"#),
        ("a:\n  one\n  two\n  # end\nb: x", #"{"a":"one two","b":"x"}"#),
        ("- 'it''s  \n  so\n\n  far'\n- ''", #"["it's so\nfar",""]"#),
        (#""\x41\u00e9\U0001F600\ud83d\ude00\t\/\"""#, #""Aé😀😀\t/\"""#),
        ("\"a \\\n   \\ b\\\n  c\"", #""a  bc""#),
        ("a: \"less\nindented\"\nb: [1,\n2]", #"{"a":"less indented","b":[1,2]}"#),
        ("a: |\n  x\n   y\n  # z\n\n\nb: 1", #"{"a":"x\n y\n# z\n","b":1}"#),
        ("- |-\n  x\n\n- |+\n  x\n\n- |\n\n  x\n- |\n- |+\n\n", #"["x","x\n\n","\nx\n","","\n"]"#),
        ("a: >\n  x\n  y\n\n  z\n    code\n  w\n", #"{"a":"x y\nz\n  code\nw\n"}"#),
        ("a: |2- # note\n    x\n  \ty\n", #"{"a":"  x\n\ty"}"#),
        (
            "{a: [b: c, {d}], \"e\":1, ? f, g: , h: i j,}",
            #"{"a":[{"b":"c"},{"d":null}],"e":1,"f":null,"g":null,"h":"i j"}"#
        ),
        ("[ # note\n  a\n  b, 'c' ,\n]", #"["a b","c"]"#),
        ("a: {{name}}", #"{"a":{"{\"name\":null}":null}}"#),
        ("a: &x [1]\nb: *x\n&k c: &y\n  d: 1\ne: *y\nf: *k", #"{"a":[1],"b":[1],"c":{"d":1},"e":{"d":1},"f":"c"}"#),
        (
            "- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- x: 3\n  <<: [*a, *b]",
            #"[{"x":1,"y":1},{"y":2,"z":2},{"x":3,"y":1,"z":2}]"#
        ),
        ("'<<': 1", #"{"<<":1}"#),
        ("[!!str 1, !!int '2', ! 3, !own 4, !!str , !<tag:yaml.org,2002:str> 5]", #"["1",2,"3",4,"","5"]"#),
        (
            "[no, on, Yes, y, 12:30, 2020-02-11, 1_000, 1.2.3, .inf, -x, +]",
            #"["no","on","Yes","y","12:30","2020-02-11","1_000","1.2.3",".inf","-x","+"]"#
        ),
        (
            "[~, Null, TRUE, false, 007, +1, 0x1F, 0o17, .5, 5., -1E+3]",
            "[null,null,true,false,7,1,31,15,0.5,5.0,-1E+3]"
        ),
        ("[9007199254740993, 123456789012345678901234567890]", "[9007199254740993,123456789012345678901234567890]"),
        ("a: b:\u{A0}c\nd:\n  Note:\u{A0}e\u{A0}f", "{\"a\":\"b:\u{A0}c\",\"d\":\"Note:\u{A0}e\u{A0}f\"}"),
        ("a:\t1\t# note\nb:\n  -\t2", #"{"a":1,"b":[2]}"#),
    ]

    func testSamplesWithEachLineEnd() throws {
        for (yaml, json) in Self.samples {
            for lineEnd in ["\n", "\r\n", "\r"] {
                let text = yaml.replacingOccurrences(of: "\n", with: lineEnd)
                XCTAssertEqual(try readYAML(text).text(), json, text.debugDescription)
            }
        }
    }

    func testMistakesAreReportedAtTheMark() {
        let cases = [
            ("a: b^: c", "quote a value"), ("a:\n\t^b: 1", "tab"), ("a:\n  b: 1\n\t^c: 1", "tab"),
            ("a:\n    b: 1\n  ^c: 2", "indentation"), ("a: 1\n^b\nc: 2", "key: value"),
            ("a: 1\n^- b", "sequence entry"), ("a: ^'open\n", "never closed"), ("a: ^[1, 2\n", "never closed"),
            ("['a' ^'b']", "expected ','"), ("[a, ^, b]", "expected a value"), ("a: \"C:^\\dir\"", "escape"),
            ("a: ^*b", "anchor"), ("a: &a [^*a]", "anchor"), ("^<<: 1", "mapping"), ("a: 1\n---\n^b: 2", "second"),
            ("a: | ^text", "next line"), ("a: 'x' ^y", "end of the line"), ("a: ^- b", "needs quotes"),
            ("a: 1^\0", "NUL"), ("a:^\u{A0}1\nb: 2", "no-break space (U+00A0)"), ("a:\n  b:^\u{A0}1", "no-break"),
            ("a:\n^\u{A0}\u{A0}b: 1", "no-break"), ("a:\n  -^\u{A0}b: 1", "no-break"), ("a: [b,^\u{A0}c]", "no-break"),
            ("A:^\u{A0}\n  b: 1", "no-break"), ("'200':^\u{A0}ok", "no-break"), ("a: b\n ^\u{A0}c: 1", "no-break"),
            ("- a:^\u{3000}1", "special space (U+3000)"),
        ]
        for (marked, message) in cases {
            XCTAssertThrowsError(try readYAML(marked.replacingOccurrences(of: "^", with: "")), marked) {
                let error = $0 as? YAMLSyntaxError
                XCTAssertEqual(error?.offset, Array(marked.utf8).firstIndex(of: UInt8(ascii: "^")), marked)
                XCTAssertEqual(error?.message.contains(message), true, "\(marked): \($0)")
            }
        }
    }

    func testSpansPointAtKeysAndValues() throws {
        let member = try XCTUnwrap(readYAML("a:\n  key: 'value'\n")["a"]?.members?.first)
        XCTAssertEqual([member.keySpan.start, member.keySpan.end], [5, 8])
        XCTAssertEqual([member.value.span.start, member.value.span.end], [10, 17])
    }

    func testLimits() throws {
        func nested(_ depth: Int, around core: String = "") -> String {
            String(repeating: "[", count: depth) + core + String(repeating: "]", count: depth)
        }
        XCTAssertNotNil(try readYAML(nested(YAMLLimits.depth)).elements)
        let laughs = (1...12).map { "a\($0): &a\($0) [\(String(repeating: "*a\($0 - 1),", count: 9))]\n" }.joined()
        let longText = "a: &a \(String(repeating: "x", count: 100_000))\nb: [\(String(repeating: "*a,", count: 700))]"
        let cases = [
            (nested(YAMLLimits.depth + 1), "nested"), (String(repeating: "- ", count: 100_000), "nested"),
            (String(repeating: "[a: ", count: 200), "nested"),
            ("a: &a \(nested(200))\nb: \(nested(200, around: "*a"))", "nested"),
            ("a0: &a0 x\n" + laughs, "aliases repeat"), (longText, "aliases repeat"),
            (String(repeating: "{", count: 100) + "'\"'" + String(repeating: "}", count: 100), "1024 bytes"),
        ]
        for (text, message) in cases {
            XCTAssertThrowsError(try readYAML(text)) { XCTAssert("\($0)".contains(message), "\($0)") }
        }
    }
}
