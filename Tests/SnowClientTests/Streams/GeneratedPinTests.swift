import Foundation
import SnowRuntime
import SnowTesting
import TestSupport
import XCTest

final class GeneratedPinTests: LiveTestCase {
    func testOnlyTheRightPinOrAnExclusionLetsARequestThrough() async throws {
        let nginx = try ServerProcess.nginx(tools: tools())
        let transporter = try transporter(trusting: nginx)
        let pins: [Pin] = [
            .publicKey(sha256: try nginx.folder.read("good.pin")), .certificate(try nginx.file("good.pem")),
        ]
        func service(_ name: String, _ mode: PinningMode, pins: [Pin]?) -> LiveService {
            let exclusions = ["/facts/about", "/moved"].map { nginx.url(name, $0).absoluteString }
            return LiveService(
                baseUrl: nginx.url(name), pinningMode: mode, urlsExcludedFromPinning: exclusions, pins: pins,
                transporter: transporter)
        }

        _ = try await service("good", [.ssl, .certificate], pins: pins).text(path: "facts/right")
        _ = try await service("renewed", .ssl, pins: pins).text(path: "facts/renewed")
        for wrong in [service("otherKey", .ssl, pins: pins), service("renewed", [.ssl, .certificate], pins: pins)] {
            _ = try await wrong.text(path: "facts/about")
            // The second is excluded itself, but redirects to a pinned URL.
            for path in ["facts/secret", "moved"] {
                let error = try await failure { try await wrong.text(path: path) }
                XCTAssertEqual(error.type, .pinningFailed)
            }
        }
        for empty in [[Pin](), nil] {
            let error = try await failure { try await service("good", .ssl, pins: empty).text(path: "facts/secret") }
            XCTAssertEqual(error.type, .pinningFailed)
        }

        _ = try await LiveService(baseUrl: nginx.url("plain")).text(path: "facts/last")
        let log = try await nginx.log(through: "/facts/last")
        XCTAssertEqual(
            log, ["/facts/right", "/facts/renewed", "/facts/about", "/moved", "/facts/about", "/moved", "/facts/last"])
    }

    func testATransporterThatCannotEnforcePinsGetsNoRequest() async throws {
        struct Blind: Transporter {
            func send(_ request: TransportRequest) -> TransportResponse {
                XCTFail("the request was handed over")
                return TransportResponse(statusCode: 200)
            }
        }
        let service = LiveService(
            baseUrl: URL(string: "https://127.0.0.1")!,
            pins: [.publicKey(sha256: Data(count: 32).base64EncodedString())],
            transporter: PassingTransporter(wrapped: Blind()))
        let error = try await failure { try await service.text(path: "a") }
        XCTAssertEqual(error.type, .pinningFailed)
    }
}
