#if canImport(Darwin)
import Darwin
#elseif canImport(Glibc)
import Glibc
#else
import Musl
#endif

/// The standard streams.
package enum Console: Int32 {
    case output = 1
    case errors = 2

    package func write(_ text: String) { FileSystem.write(Array(text.utf8), to: rawValue) }

    /// Whether it is a terminal whose user has not asked for plain text (see no-color.org).
    package var showsColour: Bool {
        func variable(_ name: String) -> String { getenv(name).map { String(cString: $0) } ?? "" }
        return isatty(rawValue) == 1 && variable("NO_COLOR").isEmpty && variable("TERM") != "dumb"
    }

    /// Freeing the nodes of checked specs one by one takes a tenth of a run, so a caller may hand them over.
    package static func exit(_ status: ExitStatus, withoutFreeing nodes: Any? = nil) -> Never {
        withExtendedLifetime(nodes) { _exit(status.rawValue) }
    }
}
