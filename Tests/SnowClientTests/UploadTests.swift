import Foundation
import SnowRuntime
import TestServer
import TestSupport
import XCTest

class UploadTests: WireTestCase {
    private struct Part: Equatable {
        let head: String
        let content: Data

        init(_ disposition: String, type: String? = nil, _ content: Data) {
            head = "Content-Disposition: form-data; " + disposition + (type.map { "\r\nContent-Type: \($0)" } ?? "")
            self.content = content
        }
    }

    /// Compares the whole body, byte for byte, with the one that `parts` should give.
    private func checkParts(_ request: RecordedRequest, _ parts: [Part], line: UInt = #line) throws {
        let type = try XCTUnwrap(request["Content-Type"]).components(separatedBy: "; boundary=")
        XCTAssertEqual(type.first, "multipart/form-data", line: line)
        let boundary = try XCTUnwrap(type.last)
        var expected = Data()
        for part in parts {
            XCTAssertNil(part.content.range(of: Data(boundary.utf8)), line: line)
            expected += Data("--\(boundary)\r\n\(part.head)\r\n\r\n".utf8) + part.content + Data("\r\n".utf8)
        }
        expected += Data("--\(boundary)--\r\n".utf8)
        XCTAssertEqual(request.body, expected, String(request.text.prefix(600)), line: line)
    }

    private func file(_ data: Data, named name: String, in folder: ScratchFolder) throws -> URL {
        try folder.write(bytes: Array(data), to: name)
        return URL(fileURLWithPath: folder.path(of: name))
    }

    func testTheThreeWaysToGiveAFile() async throws {
        let (server, folder) = (try TestServer(.status(204)), try ScratchFolder())
        let service = BlogService(baseUrl: server.url, transporter: transporter)
        service.setToken(AccessToken("t"))
        try await service.uploadAvatar(image: Upload(file: file(pngBytes, named: "on disk.bin", in: folder)))
        try checkParts(server.last, [Part(#"name="avatar"; filename="on disk.bin""#, type: "image/png", pngBytes)])
        XCTAssertEqual(server.last.target, "/authors/John%20Smith/avatar")

        try await service.uploadAvatar(image: Upload(data: pngBytes, fileName: "me.png"), caption: "é")
        try checkParts(
            server.last,
            [
                Part(#"name="avatar"; filename="me.png""#, type: "image/png", pngBytes),
                Part(#"name="caption""#, Data("é".utf8)),
            ])

        try await service.uploadAvatar(
            image: Upload(data: pngBytes),
            _payloadDescription: PayloadDescription(name: "face", fileName: "me.jpeg", mimeType: "image/jpeg"))
        try checkParts(server.last, [Part(#"name="face"; filename="me.jpeg""#, type: "image/jpeg", pngBytes)])
    }

    func testSeveralFilesAndFields() async throws {
        let (server, folder) = (try TestServer(.status(204)), try ScratchFolder())
        let big = randomBytes(300_000)
        let files = [
            Upload(file: try file(big, named: "a", in: folder)),
            Upload(file: try file(Data(), named: "b.csv", in: folder)),
        ]
        try await UploadsService(baseUrl: server.url, transporter: transporter).many(
            files: files, thumb: pngBytes, tags: ["x", "y"], meta: Problem(message: "m"))
        try checkParts(
            server.last,
            [
                Part(#"name="files[]"; filename="a""#, type: "application/octet-stream", big),
                Part(#"name="files[]"; filename="b.csv""#, type: "text/csv", Data()),
                Part(#"name="thumb"; filename="thumb.png""#, type: "image/png", pngBytes),
                Part(#"name="tags""#, Data("x".utf8)), Part(#"name="tags""#, Data("y".utf8)),
                Part(#"name="meta""#, type: "application/json", Data(#"{"message":"m"}"#.utf8)),
            ])
    }

    func testTheServicesContentTypeYieldsToAnUpload() async throws {
        let server = try TestServer(.status(204))
        let service = UploadsService(baseUrl: server.url, transporter: transporter)
        try await service.json(meta: Problem(message: ""))
        XCTAssertEqual(server.last["Content-Type"], "application/vnd.api+json")
        try await service.raw(content: Upload(data: pngBytes))
        XCTAssertEqual(server.last["Content-Type"], "image/png")
        XCTAssertEqual(server.last.body, pngBytes)
        try await service.with(headers: ["Content-Type": "multipart/form-data; boundary=wrong"]).fields(note: "n")
        try checkParts(server.last, [Part(#"name="note""#, Data("n".utf8))])
    }

    func testAFileNameStaysInItsHeader() async throws {
        let server = try TestServer(.status(204))
        let service = UploadsService(baseUrl: server.url, transporter: transporter)
        try await service.one(file: Upload(data: pngBytes, fileName: "a\"b\r\nX: 写真\\"))
        try checkParts(server.last, [Part(#"name="file"; filename="a%22b%0D%0AX: 写真\\""#, type: "image/png", pngBytes)])
        try await expectError(.invalidRequest) {
            try await service.one(file: Upload(data: pngBytes, mimeType: "a\r\nX: 1"))
        }
    }

    func testContentMayHoldAnEarlierBoundary() async throws {
        let server = try TestServer(.status(204))
        let service = UploadsService(baseUrl: server.url, transporter: transporter)
        try await service.one(file: Upload(data: Data("x".utf8)))
        let earlier = server.last.body
        try await service.one(file: Upload(data: earlier))
        try checkParts(server.last, [Part(#"name="file"; filename="file.txt""#, type: "text/plain", earlier)])
    }

    func testAnUploadIsSentAgainWhole() async throws {
        let server = try TestServer(.status(401), .redirect(307, to: "/moved"), .status(204))
        let (folder, bytes) = (try ScratchFolder(), randomBytes(200_000))
        let service = UploadsService(baseUrl: server.url, transporter: transporter)
        service.setToken(AccessToken("old"))
        service.onAuthRetry = { _ in AccessToken("new") }
        try await service.secured(file: Upload(file: file(bytes, named: "f", in: folder)))
        XCTAssertEqual(server.requests.map(\.target), ["/upload", "/upload", "/moved"])
        for request in server.requests {
            try checkParts(request, [Part(#"name="file"; filename="f""#, type: "application/octet-stream", bytes)])
        }
    }

    func testAMissingFileFailsBeforeAnythingIsSent() async throws {
        let (server, folder) = (try TestServer(.status(204)), try ScratchFolder())
        let service = UploadsService(baseUrl: server.url, transporter: transporter)
        service.onAuthRetry = { _ in
            XCTFail("the token was refreshed for a call that cannot be sent")
            return nil
        }
        for url in [
            URL(fileURLWithPath: folder.path(of: "gone.png")), URL(fileURLWithPath: folder.path), server.url("/a.png"),
        ] {
            try await expectError(.invalidRequest, mentioning: url.lastPathComponent) {
                try await service.secured(file: Upload(file: url))
            }
            try await expectError(.invalidRequest) { try await service.raw(content: Upload(file: url)) }
        }
        XCTAssertEqual(server.connectionCount, 0)
    }

    func testProgressRisesToOne() async throws {
        let (server, folder) = (try TestServer(.status(200, "a reply")), try ScratchFolder())
        let reports = Shared<[TransferProgress]>([])
        let upload = Upload(file: try file(randomBytes(3_000_000), named: "f", in: folder))
        try await UploadsService(baseUrl: server.url, transporter: transporter).with(onProgress: { report in
            reports.withValue { $0.append(report) }
        })
        .one(file: upload)
        let fractions = reports.value.map(\.fraction)
        XCTAssertEqual(fractions, fractions.sorted())
        XCTAssertEqual(fractions.last, 1)
        XCTAssertEqual(reports.value.last?.completedBytes, Int64(server.last.body.count))
    }
}
