import Foundation
import TestSupport
import XCTest

@testable import SnowRuntime

/// The logic that both platforms use to decide on pins.
final class PinningTests: XCTestCase {
    /// A version 1 certificate with an RSA key; nginx's are version 3 with elliptic curves.
    static let pem = """
        -----BEGIN CERTIFICATE-----
        MIIBoDCCAQkCFBA00x0Ukkz63htaBX7HCq31ElX7MA0GCSqGSIb3DQEBCwUAMA8x
        DTALBgNVBAMMBHNub3cwHhcNMjYxMjI1MDYyNzM3WhcNMjYxMjI2MDYyNzM3WjAP
        MQ0wCwYDVQQDDARzbm93MIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQCxcvT9
        K/d6g1nXYoJzxS1Xhv7+OKzYcoJgu/jKSAJiZIxhsuF5G8afQr/veYKeBQHOtk9g
        rrAgC4L3PJuZWSbr2qxjodLW8w6TuMAlx8wSLz7TWfcWogSjXxgI9jgMmB9pneaw
        VNaTJAWBw3DfWlnRn6jo6H972VLpijeHese+QwIDAQABMA0GCSqGSIb3DQEBCwUA
        A4GBACIF6+hDFMNdBxMEidobBC9VMlOPWE5mIYIBtmFz286h3Ho5I0BbEhYsa3fK
        rJylGkYfvxT24npmQs4iXEawRkiK9KU8RIPh+yc8BgIWFa1obd7zHNW7/hg5EJ94
        S0PNrWebjUD0VIaJbHF+CFnky+cOmOuKPdHkYv4xYSy/xGxJ
        -----END CERTIFICATE-----

        """
    /// What `openssl pkey -pubout -outform der | openssl dgst -sha256 -binary | base64` prints for its key.
    static let keyHash = "/ujrQuNBMGG1JGTVyCnsUu0c1rddPAFHWSkYwfgowJ0="

    let der = Data(base64Encoded: pem.split(separator: "\n").dropFirst().dropLast().joined())!
    let url = URL(string: "https://api.example.com/posts")!

    /// Another signature makes another certificate for the same key.
    var renewed: Data { der.dropLast() + [der.last! ^ 1] }

    var otherKey: Data {
        var bytes = der
        bytes[200] ^= 1
        return bytes
    }

    struct Blind: Transporter {
        func send(_ request: TransportRequest) -> TransportResponse { TransportResponse(statusCode: 200) }
    }

    struct Wrapper: WrappingTransporter {
        let wrapped: any Transporter

        func send(_ request: TransportRequest) async throws -> TransportResponse { try await wrapped.send(request) }
    }

    func hex(_ bytes: [UInt8]) -> String { bytes.map { String(format: "%02x", $0) }.joined() }

    func testDigestsAtEachPaddingBoundary() {
        let cases: [(Int, String, String)] = [
            (0, "e3b0c44298fc1c149afbf4c8996fb924", "da39a3ee5e6b4b0d3255bfef95601890afd80709"),
            (3, "9834876dcfb05cb167a5c24953eba58c", "7e240de74fb1ed08fa08d38063f6a6a91462a815"),
            (55, "9f4390f8d30c2dd92ec9f095b65e2b9a", "c1c8bbdc22796e28c0e15163d20899b65621d65a"),
            (56, "b35439a4ac6f0948b6d6f9e3c6af0f5f", "c2db330f6083854c99d4b5bfb6e8f29f201be699"),
            (64, "ffe054fe7ae0cb6dc65c3af9b61d5209", "0098ba824b5c16427bd7a1122a5a442a25ec644d"),
            (1000, "41edece42d63e8d9bf515a9ba6932e1c", "291e9a6c66994949b57ba5e650361e98fc36b1ba"),
        ]
        for (count, sha256Start, sha1) in cases {
            let message = [UInt8](repeating: 97, count: count)
            XCTAssertEqual(String(hex(Digest.sha256(message)).prefix(32)), sha256Start)
            XCTAssertEqual(hex(Digest.sha1(message)), sha1)
        }
    }

    func testReadsDERAndPEMAsPeopleSaveThem() {
        let files = [
            der, Data(Self.pem.utf8), Data(Self.pem.replacingOccurrences(of: "\n", with: "\r\n").utf8),
            Data(
                "\u{FEFF}subject=CN = snow\n\(Self.pem)-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----"
                    .utf8),
        ]
        for file in files {
            XCTAssertEqual(Certificate.all(in: file).map(\.der), [der])
            XCTAssertEqual(Certificate.all(in: file).first?.keyHash.base64EncodedString(), Self.keyHash)
        }
        XCTAssertEqual(Certificate.all(in: Data((Self.pem + Self.pem).utf8)).count, 2)
        XCTAssertEqual(Certificate(der: der)?.pem, Self.pem)
    }

    func testADamagedCertificateNeverPassesOrCrashes() throws {
        let policy = try PinPolicy(pins: [.certificate(der)])
        for length in 0..<der.count { XCTAssertNil(Certificate(der: der.prefix(length))) }
        var random = SeededRandom(seed: 509)
        for _ in 0..<500 {
            let mutated = Data(random.mutate(Array(der), alphabet: [0, 0x30, 0x80, 0x82, 0x84, 0xA0, 0xFF]))
            XCTAssertEqual(policy.accepts(leafCertificate: mutated), mutated == der)
        }
    }

    func testWhatEachModeAccepts() throws {
        let (key, leaf) = (Pin.publicKey(sha256: Self.keyHash), Pin.certificate(der))
        let cases: [(PinningMode, [Pin], [Bool])] = [
            (.ssl, [key], [true, true, false]),
            (.ssl, [leaf], [true, true, false]),
            (.ssl, [.certificate(otherKey), key], [true, true, true]),
            (.certificate, [leaf], [true, false, false]),
            ([.ssl, .certificate], [key, leaf], [true, false, false]),
            ([], [key], [true, true, false]),
            ([], [leaf], [true, false, false]),
            ([], [key, .certificate(otherKey)], [true, true, true]),
        ]
        for (index, (mode, pins, accepted)) in cases.enumerated() {
            let policy = try PinPolicy(mode: mode, pins: pins)
            XCTAssertEqual([der, renewed, otherKey].map(policy.accepts), accepted, "case \(index)")
            XCTAssertFalse(policy.accepts(leafCertificate: Data()))
        }
    }

    func testMistakesInTheSettingsFailClosed() async throws {
        let (good, empty) = (Pin.certificate(der), try ScratchFolder(["key.pem": "not a certificate"]))
        let cases: [(PinningMode?, [Pin]?, [String], String)] = [
            (.ssl, [], [], "pinning is on, but there are no pins"),
            (nil, [], [], "pinning is on, but there are no pins"),
            (.ssl, nil, [], "pinning is on, but no pins were given and the main bundle has no certificate"),
            (.ssl, [good, .publicKey(sha256: "AAAA")], [], "pins[1] is not a SHA-256 hash in base64"),
            (.ssl, [.certificate(der.dropLast())], [], "pins[0] is not a certificate in DER or PEM"),
            (
                .certificate, [.publicKey(sha256: Self.keyHash)], [],
                "the pinning mode '.certificate' needs a certificate among the pins"
            ),
            (.ssl, [good], ["/about"], "urlsExcludedFromPinning[0] is not an absolute URL"),
        ]
        for (mode, pins, exclusions, reason) in cases {
            let pinning = Pinning(
                mode: mode, pins: pins, excluding: exclusions, folder: URL(fileURLWithPath: empty.path))
            let error = await assertFails(.pinning) { try pinning.policy(for: url, over: defaultTransporter) }
            XCTAssertEqual(error?.reason, reason)
        }
    }

    func testNothingIsPinnedUnlessAsked() throws {
        for mode: PinningMode? in [nil, []] {
            XCTAssertNil(try Pinning(mode: mode, pins: nil, excluding: []).policy(for: url, over: Blind()))
        }
    }

    func testBundledPins() throws {
        let bundle = try ScratchFolder(["a.PEM": Self.pem, "key.pem": "no certificate"])
        try bundle.write(bytes: Array(renewed), to: "b.cer")
        try bundle.write(bytes: Array(otherKey), to: "c.txt")
        let pinning = Pinning(mode: .certificate, pins: nil, excluding: [], folder: URL(fileURLWithPath: bundle.path))
        let policy = try XCTUnwrap(pinning.policy(for: url, over: defaultTransporter))
        XCTAssertEqual([der, renewed, otherKey].map(policy.accepts), [true, true, false])
    }

    func testExclusionsMatchTheExactOriginAndPath() throws {
        let exclusions = ["https://Host.example/about", "https://root.example", "wss://host.example:8443/live"]
        let pinning = Pinning(mode: .ssl, pins: [.certificate(der)], excluding: exclusions)
        let excluded = [
            "https://host.example/about", "https://HOST.example:443/about?x=1#y", "https://root.example/",
            "https://host.example:8443/live",
        ]
        let pinned = [
            "https://host.example/about/", "https://host.example/about/me", "https://host.example/aboutus",
            "https://host.example/About", "https://host.example/about/../admin", "https://host.example:444/about",
            "https://host.example.other.example/about", "https://host.example@other.example/about",
            "https://root.example/a",
            "https://other.example/?https://host.example/about",
        ]
        for text in excluded + pinned {
            let policy = try pinning.policy(for: URL(string: text)!, over: defaultTransporter)
            XCTAssertEqual(policy == nil, excluded.contains(text), text)
        }
        XCTAssertThrowsError(
            try pinning.policy(for: URL(string: "http://host.example/about")!, over: defaultTransporter))
    }

    func testPinsNeedATransporterThatEnforcesThem() async throws {
        let pinning = Pinning(mode: .ssl, pins: [.certificate(der)], excluding: [])
        XCTAssertNotNil(try pinning.policy(for: url, over: Wrapper(wrapped: Wrapper(wrapped: defaultTransporter))))
        for transporter: any Transporter in [Blind(), Wrapper(wrapped: Blind())] {
            let error = await assertFails(.pinning) { try pinning.policy(for: url, over: transporter) }
            XCTAssertEqual(error?.reason.hasPrefix("Blind cannot enforce pins"), true)
        }
    }
}
