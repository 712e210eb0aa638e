import SnowSyntax

extension SyntaxTree {
    /// This file with another text, in the same encoding. If it was formatted, or with `formats`, it is formatted again.
    package func edited(to text: String, formats: Bool = false) -> SyntaxTree {
        func parse(_ text: String) -> SyntaxTree {
            SyntaxTree(parsing: SourceFile(path: file.path, contents: file.encoding.encode(text)))
        }
        let tree = parse(text)
        guard let tidy = tree.formatted, !tidy.utf8.elementsEqual(tree.file.bytes),
            formats || formatted?.utf8.elementsEqual(file.bytes) == true
        else { return tree }
        return parse(tidy)
    }
}
