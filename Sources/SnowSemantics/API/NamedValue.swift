/// A field or a parameter.
package protocol NamedValue {
    var symbol: Symbol { get }
    var type: TypeUse { get }
    var defaultValue: Value? { get }
}

extension NamedValue {
    /// Whether it cannot be left out, in Swift or on the wire: it has no default, and is no optional and no `Patch`.
    package var isRequired: Bool { defaultValue == nil && !type.resolved.mayBeAbsent }

    package var coding: ValueCoding { type.coding }
}
