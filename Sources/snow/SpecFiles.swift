import SnowDriver
import SnowSyntax

/// The specs in `paths`, whatever any `snow.json` among them says.
func readSpecs(in paths: [String]) throws(Failure) -> [SourceFile] {
    let specs = try SpecSearch(paths).specs
    guard !specs.isEmpty else { throw .noSpecs(in: paths) }
    return try specs.map(SpecSet.readSource)
}
