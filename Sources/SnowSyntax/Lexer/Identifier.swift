/// What a name may hold: letters, digits and underscores of any script, as far as Swift accepts them too.
package enum Identifier {
    package static func isValid(_ name: String) -> Bool {
        guard let first = name.unicodeScalars.first, name != "_" else { return false }
        return allows(first, atStart: true) && name.unicodeScalars.allSatisfy { allows($0, atStart: false) }
    }

    package static func allows(_ scalar: Unicode.Scalar, atStart: Bool) -> Bool {
        if scalar.isASCII {
            let byte = UInt8(scalar.value)
            return scalar == "_" || ASCII.isLetter(byte) || !atStart && ASCII.isDigit(byte)
        }
        // Swift's identifier ranges leave out the letter-like symbols and half-width marks that Unicode allows.
        if scalar.value >= 0x2190 && scalar.value < 0x2C00 || scalar == "\u{30FB}" { return false }
        return atStart ? scalar.properties.isXIDStart : scalar.properties.isXIDContinue
    }
}
