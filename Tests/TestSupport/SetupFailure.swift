/// Why a helper could not do what a test asked of it.
package struct SetupFailure: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}
