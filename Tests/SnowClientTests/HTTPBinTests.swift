import Foundation
import SnowRuntime
import TestServer
import TestSupport
import XCTest

/// httpbin under gunicorn, on a socket that is listening before it starts, so that no test has to wait for it.
private final class HTTPBinServer {
    let url: URL
    private let process = Process()
    private let exited = DispatchSemaphore(value: 0)

    init(tools: String) throws {
        let (descriptor, port) = try listenOnLoopback()
        defer { close(descriptor) }
        url = URL(string: "http://127.0.0.1:\(port)")!
        // gunicorn leaves with its parent, even when the tests crash.
        let script = """
            import logging, os, signal, sys, threading, time
            from gunicorn.app.wsgiapp import run
            parent, me = os.getppid(), os.getpid()
            def watch():
                while os.getppid() == parent: time.sleep(0.5)
                os.kill(me, signal.SIGQUIT)
            logging.disable(logging.WARNING)
            signal.pthread_sigmask(signal.SIG_SETMASK, [])
            threading.Thread(target=watch, daemon=True).start()
            sys.argv[1:] = [f"--bind=fd://{os.dup(0)}", "--threads=4", "--log-level=error", "--no-control-socket", "httpbin:app"]
            run()
            """
        process.executableURL = URL(fileURLWithPath: "\(tools)/python/bin/python")
        process.arguments = ["-W", "ignore", "-c", script]
        process.standardInput = FileHandle(fileDescriptor: descriptor, closeOnDealloc: false)
        process.terminationHandler = { [exited] _ in exited.signal() }
        try process.run()
    }

    deinit {
        guard process.isRunning else { return }
        process.interrupt()
        exited.wait()
    }
}

class HTTPBinTests: WireTestCase {
    nonisolated(unsafe) private static var server: HTTPBinServer?

    override class func tearDown() { server = nil }

    private func httpbin() throws -> HTTPBinService {
        guard let tools = Project.tools else { throw XCTSkip("needs httpbin, which Tests/run installs") }
        let server = try Self.server ?? HTTPBinServer(tools: tools)
        Self.server = server
        return HTTPBinService(baseUrl: server.url, transporter: transporter)
    }

    private func bytes(of echoed: String?) -> Data? {
        guard let echoed, echoed.hasPrefix("data:") else { return echoed.map { Data($0.utf8) } }
        return echoed.components(separatedBy: ";base64,").last.flatMap { Data(base64Encoded: $0) }
    }

    private func bytes(of file: Strings?) -> Data? { if case .one(let text) = file { bytes(of: text) } else { nil } }

    func testQueriesAndPaths() async throws {
        let service = try httpbin()
        let echo = try await service.get(search: "a+b é&=#", tags: ["x", "y"], day: Day("2020-02-11"))
        XCTAssertEqual(echo.args, ["search": .one("a+b é&=#"), "tag": .many(["x", "y"]), "day": .one("2020-02-11")])
        XCTAssertEqual(echo.headers["User-Agent"], "Snow")
        check(try await service.anything(path: "a b/c?d").url?.hasSuffix("/anything/a%20b/c%3Fd"), true)
    }

    func testMethodsAndBodies() async throws {
        let service = try httpbin()
        let memo = Memo(memoID: 1, text: "é\"\n", writtenAt: sampleDate)
        check(
            try await service.post(memo: memo).json,
            ["memo_id": 1, "text": "é\"\n", "written_at": "2020-02-11T09:30:28Z"])
        check(try await service.put(memo: memo), memo)
        check(try await service.patch(pinned: true).json, ["pinned": true])
        check(try await service.delete(reason: "é").data, "é")
        check(try await service.trace().method, "TRACE")
        check(try await service.head().headers["Content-Type"], "application/json")
        check(try await service.options().headers["Allow"]?.contains("GET"), true)
        check(
            try await service.submit(name: "a&b=c+é", toppings: ["x", "y"]).form,
            ["name": .one("a&b=c+é"), "topping": .many(["x", "y"])])
    }

    func testUploadsArriveByteForByte() async throws {
        let (service, folder) = (try httpbin(), try ScratchFolder())
        let text = Data("--\r\n\r\né\r\n".utf8)
        for content in [Data(), text, pngBytes, randomBytes(2_000_000)] {
            try folder.write(bytes: Array(content), to: "写真 \"1\"\r\n.bin")
            let upload = Upload(file: URL(fileURLWithPath: folder.path(of: "写真 \"1\"\r\n.bin")))
            let echo = try await service.upload(photo: upload, scan: Upload(data: pngBytes), caption: "é")
            XCTAssertEqual(bytes(of: echo.files["photo"]), content)
            XCTAssertEqual(echo.files["scan"], .one("data:image/png;base64," + pngBytes.base64EncodedString()))
            XCTAssertEqual(echo.form, ["caption": .one("é")])
            check(bytes(of: try await service.uploadRaw(content: upload).data), content)
            check(bytes(of: try await service.uploadRaw(content: Upload(data: content)).data), content)
        }
        let moved = try await service.redirectUpload(url: "/post", photo: Upload(data: randomBytes(5000)))
        XCTAssertEqual(bytes(of: moved.files["photo"]), randomBytes(5000))
    }

    func testAServerReadsAwkwardFileNames() async throws {
        guard let tools = Project.tools else { throw XCTSkip("needs Werkzeug, which Tests/run installs") }
        let (server, folder) = (try TestServer(.status(204)), try ScratchFolder())
        let names = ["写真.png", "a\"b; name=\"c", "back\\slash\\", "a\r\nb"]
        try await UploadsService(baseUrl: server.url, transporter: transporter).many(
            files: names.map { Upload(data: pngBytes, fileName: $0) })
        try folder.write(bytes: Array(server.last.body), to: "body")
        // httpbin does not echo file names, so its parser is asked directly.
        let script = """
            import json, sys
            from werkzeug.wrappers import Request
            request = Request.from_values(method="POST", data=open("body", "rb").read(), content_type=sys.argv[1])
            print(json.dumps([each.filename for each in request.files.getlist("files[]")]))
            """
        let result = try shell(
            ["\(tools)/python/bin/python", "-c", script, server.last["Content-Type"] ?? ""], in: folder.path)
        let read = try JSONDecoder().decode([String].self, from: Data(result.output.utf8))
        XCTAssertEqual(read.map(\.removingPercentEncoding), names)
    }

    func testHeadersAndCookies() async throws {
        let service = try httpbin()
        check(try await service.headers(cacheControl: "max-age=3600")["Cache-Control"], "max-age=3600")
        check(try await service.cookies(session: "a=b", theme: "dark"), ["session": "a=b", "theme": "dark"])
        check(try await service.link(link: "</get?page=2>; rel=next").links["next"]?.query, "page=2")
    }

    func testStatusesAndRedirects() async throws {
        let service = try httpbin()
        try await service.status()
        for code in [401, 418, 500] {
            let error = try await expectError(.unexpectedResponse) { try await service.status(code: code) }
            XCTAssertEqual(error.details?.statusCode, code)
        }
        check(try await service.etag(tag: "v1") == nil, false)
        check(try await service.etag(tag: "v1", known: "v1"), nil)
        check(try await service.redirect(count: 3).url?.path, "/get")
        check(try await service.firstRedirect().code, 302)
        try await expectError(.timedOut) { try await service.with(timeout: 0.1).delay(seconds: 10) }
    }

    func testTokens() async throws {
        let service = try httpbin()
        service.setToken(AccessToken("abc"))
        check(try await service.bearer().token, "abc")
        service.onAuthRetry = { _ in AccessToken.basic(user: "me", password: "p w") }
        check(try await service.basicAuth(user: "me", password: "p w").user, "me")
    }

    func testResults() async throws {
        let service = try httpbin()
        check(try await service.gzip().method, "GET")
        check(try await service.deflate().method, "GET")
        check(try await service.slideshow().slides.map(\.items.count), [0, 2])
        check(try await service.uuid() == service.uuid(), false)
        check(try await service.utf8Sample().contains("∮"), true)
        let bytes = try await service.bytes(count: 50_000, seed: 1)
        XCTAssertEqual(bytes.count, 50_000)
        check(try await service.chunkedBytes(count: 50_000, seed: 1), bytes)
    }
}
