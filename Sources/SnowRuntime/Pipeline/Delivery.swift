import Foundation

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Takes one request to its final reply, through the token, interceptors, cookies, redirects and retries.
///
/// It never changes. It is a class only because swiftc emits much code to copy a struct of this size.
final class Delivery: Sendable {
    let request: PreparedRequest
    private let transporter: any Transporter
    private let pinning: Pinning?
    let settings: Settings
    private let coders: JSONCoders
    private let onProgress: ProgressHandler?
    /// `nil` for a call that needs no credential.
    private let makeAuthenticator: (@Sendable () -> Authenticator)?
    private let cookies: SnowCookieJar?

    init(
        request: PreparedRequest, transporter: any Transporter, pinning: Pinning?, settings: Settings,
        coders: JSONCoders, onProgress: ProgressHandler?, makeAuthenticator: (@Sendable () -> Authenticator)?,
        cookies: SnowCookieJar?
    ) {
        (self.request, self.transporter, self.pinning, self.settings) = (request, transporter, pinning, settings)
        (self.coders, self.onProgress, self.cookies) = (coders, onProgress, cookies)
        self.makeAuthenticator = makeAuthenticator
    }

    /// What `decode` makes of the successful reply, for the kinds of call that read it whole. It runs on the caller's
    /// actor.
    nonisolated(nonsending) func result<Value>(_ decode: (Reply) throws -> Value) async throws -> Value {
        let reply: Reply = try await reply()
        do {
            let value: Value = try decode(reply)
            reply.log?.write()
            return value
        } catch let cancellation as CancellationError {
            throw reply.failure(cancellation)
        } catch {
            throw reply.failure(error as? SnowError ?? SnowError(undecodable: error, contentType: reply.contentType))
        }
    }

    /// The successful reply, with its body unread unless the kind of call reads it whole.
    func reply() async throws -> Reply {
        do {
            guard let deadline = request.deadline else { return try await successfulReply() }
            return try await deadline.bounding { try await self.successfulReply() }
        } catch {
            throw SnowError.thrown(for: error, by: request.label, at: request.address.url)
        }
    }

    private func successfulReply() async throws -> Reply {
        try settings.beforeSending.checkPatterns()
        try settings.onResponse.checkPatterns()
        var reply: Reply = try await finalReply()
        if request.kind.isReadWhole || !isSuccess(reply) { try await intercept(&reply) }
        guard isSuccess(reply) else { throw statusError(of: reply) }
        if Task.isCancelled { throw reply.failure(CancellationError()) }
        return reply
    }

    private func statusError(of reply: Reply) -> SnowError {
        var error: SnowError = reply.statusError()
        let needsCookies: Bool = request.credential == .session || request.csrf != nil
        if needsCookies, cookies == nil, [401, 403].contains(reply.head.statusCode) {
            error.reason += "; the service keeps no cookies unless it is given a SnowCookieJar"
        }
        return error
    }

    private func isSuccess(_ reply: Reply) -> Bool {
        let status: Int = reply.head.statusCode
        if request.kind == .socket { return status == 101 }
        return (200..<(request.followsRedirects ? 300 : 400)).contains(status) || request.emptyStatuses.contains(status)
    }

    private func finalReply() async throws -> Reply {
        let authenticator: Authenticator? = makeAuthenticator?()
        var retry = 0
        while true {
            try Task.checkCancellation()
            let token: AccessToken? = try await authenticator?.nextToken(for: request.label)
            let first: Hop = try await firstHop(token: token)
            let delay: TimeInterval
            do {
                let (reply, mayReplay) = try await attempt(first, token: token)
                if isSuccess(reply) { return reply }
                try Task.checkCancellation()
                if mayReplay, settings.accessTokenErrorCodes.contains(reply.head.statusCode),
                    try await authenticator?.recover(from: statusError(of: reply)) == true
                {
                    continue
                }
                guard retry < request.retries, let wait = settings.retryPolicy.delay(after: reply.head, retry: retry)
                else { return reply }
                delay = wait
            } catch let error where retry < request.retries && RetryPolicy.isTransient(error) {
                delay = settings.retryPolicy.backOff(retry)
            }
            retry += 1
            try await pause(for: delay)
        }
    }

    private func firstHop(token: AccessToken?) async throws -> Hop {
        let hop = try Hop(request, token: token)
        let blocks: [RequestHandler] = settings.beforeSending.blocks(for: request.address)
        guard !blocks.isEmpty else { return hop }
        var intercepted: URLRequest = hop.request.urlRequest
        do {
            for block in blocks { intercepted = try await block(intercepted) }
        } catch {
            throw SnowError.wrapping(interceptorError: error)
        }
        try hop.adopt(intercepted)
        return hop
    }

    /// Sends `first` and follows its redirects. The flag says whether the call may be sent again with a new token, if
    /// this reply refuses the old one.
    private func attempt(_ first: Hop, token: AccessToken?) async throws -> (Reply, Bool) {
        var hop: Hop = first
        while true {
            try Task.checkCancellation()
            let hopCookies = HopCookies(hop, jar: cookies, csrf: request.csrf)
            var sent: TransportRequest = hopCookies.request
            sent.secrets = request.secrets
            if token != nil { sent.secrets.add(token) }
            var log = PendingLogEntry(sent, of: request, settings: settings)
            do {
                let response: TransportResponse = try await send(sent, to: hop.url)
                hopCookies.store(from: response.head)
                let transcript = Transcript(request: sent, head: response.head)
                log?.note(answered: transcript)
                if request.followsRedirects, let next = try hop.redirected(by: response.head, of: request, token: token)
                {
                    response.body.cancel()
                    log?.write()
                    hop = next
                    continue
                }
                // A redirect that turns a POST into a GET says that the POST may have been carried out.
                let mayReplay: Bool = request.isRepeatable || hop.request.method == first.request.method
                return (try await read(response, to: hop, transcript, log: log), hop.isOnFirstOrigin && mayReplay)
            } catch {
                let url: URL? = hop === first ? request.address.url : hop.url
                let failure: any Error = SnowError.thrown(
                    for: hop.namingServer(in: error), by: hop.label(in: request), at: url)
                log?.write(failure: failure)
                throw failure
            }
        }
    }

    private func send(_ complete: TransportRequest, to url: URL) async throws -> TransportResponse {
        var outgoing: TransportRequest = complete
        outgoing.onProgress = onProgress
        outgoing.pinPolicy = try pinning?.policy(for: url, over: transporter)
        guard request.kind == .socket else {
            return try await Watchdog.send(outgoing, over: transporter, timeout: request.timeout)
        }
        return try await transporter.socketTransporter().openSocket(
            outgoing, messageLimit: settings.limits.socketMessage)
    }

    private func read(_ response: TransportResponse, to hop: Hop, _ transcript: Transcript, log: PendingLogEntry?)
        async throws -> Reply
    {
        var reply = Reply(
            response, to: hop, of: request, coders: coders(reportingTo: log), transcript: transcript, log: log)
        let limit: Int = settings.limits.bufferedReply
        if isSuccess(reply), request.kind.isReadWhole {
            let reporting = response.reportingProgress(to: request.body == nil ? onProgress : nil)
            reply.data = try await reporting.body.collect(upTo: limit)
            log?.note(body: reply.data)
            // Its entry waits until the body has been decoded.
            return reply
        }
        if !isSuccess(reply) {
            // If the body of an error reply cannot be read, the status is still the more useful error.
            do { reply.data = try await response.body.collect(upTo: limit) } catch { reply.bodyFailure = error }
            log?.note(body: reply.data)
        }
        log?.write()
        return reply
    }

    private func coders(reportingTo log: PendingLogEntry?) -> JSONCoders {
        guard log != nil || settings.onDecodingIssue != nil else { return coders }
        var reporting: JSONCoders = coders
        reporting.onLosses = { [endpoint = request.name, handler = settings.onDecodingIssue] losses in
            let issues: [SnowDecodingIssue] = losses.map { SnowDecodingIssue($0, in: endpoint) }
            log?.note(issues)
            for issue in issues { handler?(issue) }
        }
        return reporting
    }

    private func intercept(_ reply: inout Reply) async throws {
        let blocks: [ResponseHandler] = settings.onResponse.blocks(for: request.address)
        guard !blocks.isEmpty, let head = reply.head.httpURLResponse(url: reply.url) else { return }
        do {
            for block in blocks { reply.data = try await block(reply.data, head) }
        } catch {
            throw reply.failure(SnowError.wrapping(interceptorError: error))
        }
    }
}
