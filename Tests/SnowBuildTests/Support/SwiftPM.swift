import Foundation
import TestSupport

/// Runs `swift` with a SwiftPM command, such as `build`, and runs it once more if SwiftPM itself crashed.
///
/// On Linux it does so now and then, whatever it builds: https://github.com/swiftlang/swift/issues/87033.
/// A crash of Snow, of the compiler or of the built program is never given a second try.
func swiftPM(_ arguments: [String], in directory: String, environment: [String: String] = [:]) throws -> ProcessResult {
    defer { waitForTheNextSecond() }
    // On Linux, `Process` waits for all that inherit its socket, and a compiler that a crash orphans may never end.
    // So only the outer shell keeps the socket.
    let closingSockets = #"for fd in {3..1023}; do eval "exec $fd>&-"; done; swift "$@""#
    let command = ["bash", "-c", "(\(closingSockets)); exit", "bash"] + arguments
    let result = try shell(command, in: directory, environment: environment)
    // In a crash report, the first thread has the name of the program that crashed.
    let isSwiftPM =
        result.errors.contains("Thread 0 \"swift-\(arguments[0])\"") || result.errors.contains("/bin/swift-package\n")
    guard result.status > 128, isSwiftPM else { return result }
    print("SwiftPM crashed in 'swift \(arguments.joined(separator: " "))', which runs again.")
    return try shell(command, in: directory, environment: environment)
}

/// On Linux, swiftc compares modification times in whole seconds. It would miss an edit in the same second as the version
/// that it has just compiled.
private func waitForTheNextSecond() {
    // The clock that stamps files lags by up to a tick of the kernel.
    let lag: TimeInterval = 0.02
    Thread.sleep(until: Date(timeIntervalSince1970: Date().timeIntervalSince1970.rounded(.up) + lag))
}
