import Foundation

/// An X.509 certificate, read only as far as its public key (RFC 5280, section 4.1).
struct Certificate: Hashable, Sendable {
    let der: Data
    /// The SHA-256 hash of its SubjectPublicKeyInfo.
    let keyHash: Data

    var pem: String {
        let lines: String = der.base64EncodedString(options: [.lineLength64Characters, .endLineWithLineFeed])
        return "\(Self.pemStart)\n\(lines)\n\(Self.pemEnd)\n"
    }

    init?(der: Data) {
        let bytes = [UInt8](der)
        guard let whole = Self.content(in: bytes, at: 0..<bytes.count, tag: 0x30), whole.upperBound == bytes.count,
            var rest = Self.content(in: bytes, at: whole, tag: 0x30)
        else { return nil }
        if let version = Self.content(in: bytes, at: rest, tag: 0xA0) { rest = version.upperBound..<rest.upperBound }
        // The serial number, then the signature algorithm, issuer, validity and subject.
        for tag: UInt8 in [0x02, 0x30, 0x30, 0x30, 0x30] {
            guard let field = Self.content(in: bytes, at: rest, tag: tag) else { return nil }
            rest = field.upperBound..<rest.upperBound
        }
        guard let key = Self.content(in: bytes, at: rest, tag: 0x30) else { return nil }
        self.der = der
        keyHash = Data(Digest.sha256(Array(bytes[rest.lowerBound..<key.upperBound])))
    }

    /// The certificates in a DER or PEM file; none if any of them is damaged.
    static func all(in data: Data) -> [Certificate] {
        if let single = Certificate(der: data) { return [single] }
        var found: [Certificate] = []
        for block in String(decoding: data, as: UTF8.self).components(separatedBy: pemStart).dropFirst() {
            guard
                let der = Data(
                    base64Encoded: block.components(separatedBy: pemEnd)[0], options: .ignoreUnknownCharacters),
                let certificate = Certificate(der: der)
            else { return [] }
            found.append(certificate)
        }
        return found
    }

    static func roots(in files: [Data]) throws -> [Certificate] {
        var roots: [Certificate] = []
        for (index, file) in files.enumerated() {
            let found: [Certificate] = all(in: file)
            if found.isEmpty { throw TransportError(.tls, "trustedRoots[\(index)] is not a certificate in DER or PEM") }
            roots += found
        }
        return roots
    }

    private static let pemStart = "-----BEGIN CERTIFICATE-----"
    private static let pemEnd = "-----END CERTIFICATE-----"

    /// The content of the DER element that starts `range`, if it has this tag and fits.
    private static func content(in bytes: [UInt8], at range: Range<Int>, tag: UInt8) -> Range<Int>? {
        guard range.count >= 2, bytes[range.lowerBound] == tag else { return nil }
        var length = Int(bytes[range.lowerBound + 1])
        var start: Int = range.lowerBound + 2
        if length >= 0x80 {
            let digits: Int = length - 0x80
            guard digits >= 1, digits <= 3, start + digits <= range.upperBound else { return nil }
            length = 0
            for byte in bytes[start..<start + digits] { length = length * 256 + Int(byte) }
            start += digits
        }
        return length <= range.upperBound - start ? start..<start + length : nil
    }
}
