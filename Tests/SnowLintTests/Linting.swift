import SnowDriver
import SnowFormat
import SnowLint
import SnowSemantics
import SnowSyntax
import SpecSupport

func lint(_ files: [SourceFile], _ severities: [String: Diagnostic.Severity?] = [:], access: Access = .internal)
    -> [Diagnostic]
{
    Linter(severities: severities, access: access).diagnostics(in: SpecSet(files: files).check())
}

func lint(_ text: String, _ severities: [String: Diagnostic.Severity?] = [:], access: Access = .internal)
    -> [Diagnostic]
{
    lint([SourceFile(path: "a.snow", text: text)], severities, access: access)
}

func format(_ text: String) -> String? { SyntaxTree(parsing: SourceFile(path: "a.snow", text: text)).formatted }

extension Diagnostic {
    /// The text that it points at.
    var marked: String { location.file.text(location.span) }
}
