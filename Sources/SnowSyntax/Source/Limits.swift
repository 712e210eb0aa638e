/// The sizes past which input is refused. `docs/language.md` states them for users.
package enum Limits {
    /// Bytes in one spec.
    package static let fileSize = 16 * 1024 * 1024
    /// Bytes after which reading may stop, since even as UTF-16 the spec is then too large.
    package static let savedFileSize = 2 * fileSize + 2
    /// Levels of declarations, types and literals. It suits the stack frames of a debug build on a 512 KB thread.
    package static let nesting = 32
    /// Diagnostics that one run prints.
    package static let diagnostics = 1_000
    /// Parts of one type, once its aliases are expanded.
    package static let typeSize = 200
    /// Fields that spreads may copy in one run. A chain of spreads would otherwise grow quadratically.
    package static let spreadFields = 200_000
}
