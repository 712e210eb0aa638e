import Foundation

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// One request of a chain of redirects.
final class Hop {
    /// As many as browsers follow.
    private static let redirectLimit = 20

    private(set) var request: TransportRequest
    private(set) var address: URLParts
    private(set) var url: URL
    /// False from the first hop to another origin on, even if a later one comes back.
    private(set) var isOnFirstOrigin = true
    private var redirects = 0

    convenience init(_ prepared: PreparedRequest, token: AccessToken?) throws {
        var address: URLParts = prepared.address
        var headers: HeaderList = prepared.headers
        if let token {
            prepared.tokenPlacement.apply(token, to: &headers, &address)
            try HeaderList.check(
                name: prepared.tokenPlacement.header, value: headers[prepared.tokenPlacement.header] ?? "")
        }
        try self.init(prepared.method.rawValue, address, headers, prepared.kind, prepared.body)
        guard let timeout = prepared.timeout else { return }
        guard timeout > 0 else { throw SnowError(.invalidRequest, "the timeout is not a positive number of seconds") }
        request.urlRequest.timeoutInterval = min(timeout, TransportRequest.longestTimeout)
        request.isTimeoutStated = true
    }

    private init(_ method: String, _ address: URLParts, _ headers: HeaderList, _ kind: CallKind, _ body: RequestBody?)
        throws
    {
        var target: URLParts = address
        target.scheme = address.isSecure ? "https" : "http"
        guard let url = target.url else { throw SnowError(.invalidRequest, "the address is not a valid URL") }
        (self.address, self.url) = (target, url)
        var urlRequest = URLRequest(url: url)
        // The setter is slow on Linux.
        if method != "GET" { urlRequest.httpMethod = method }
        if let accept = kind.accept, headers["Accept"] == nil {
            urlRequest.setValue(accept, forHTTPHeaderField: "Accept")
        }
        for (name, value) in headers.fields { urlRequest.setValue(value, forHTTPHeaderField: name) }
        request = TransportRequest(urlRequest, body: body)
        request.isStreamed = kind.isStreamed
    }

    /// Names the call in errors: `Shop.order (POST /orders)`, or `Shop.order (POST /orders, redirected to GET /orders/1)`.
    func label(in prepared: PreparedRequest) -> String {
        guard redirects > 0 else { return prepared.label }
        let origin: String = address.origin == prepared.address.origin ? "" : address.origin
        return prepared.label(
            adding: ", redirected to \(request.method) \(origin)\(prepared.secrets.shown(path: address.path))")
    }

    /// `error`, with the server's name if no connection to it came about. A label has only the path, and the usual cause
    /// is a wrong base URL.
    func namingServer(in error: any Error) -> any Error {
        guard [.cannotConnect, .tls].contains(TransportError(classifying: error).kind) else { return error }
        var failure = SnowError(classifying: error)
        failure.reason += "; the server is \(address.origin)"
        return failure
    }

    /// Takes what the interceptors made of the request. A body on disk stays, unless they set one of their own.
    func adopt(_ intercepted: URLRequest) throws {
        guard let url = intercepted.url, URLParts(url).isWebAddress else {
            throw SnowError(.invalidRequest, "an interceptor left the request without an http or https address")
        }
        for (name, value) in intercepted.allHTTPHeaderFields ?? [:] { try HeaderList.check(name: name, value: value) }
        request.urlRequest = intercepted
        address = URLParts(url)
        self.url = url
    }

    /// The hop that `head` asks for, or `nil` if it is no redirect.
    func redirected(by head: ResponseHead, of prepared: PreparedRequest, token: AccessToken?) throws -> Hop? {
        let status: Int = head.statusCode
        guard [301, 302, 303, 307, 308].contains(status), !prepared.emptyStatuses.contains(status),
            let location = head["location"]
        else { return nil }
        do {
            guard redirects < Hop.redirectLimit else {
                throw SnowError(.redirectRefused, "there were more than \(Hop.redirectLimit) redirects")
            }
            let change = try AddressChange(
                to: URLParts(location), from: address, hasCredentials: isOnFirstOrigin, by: .redirect)
            return try moved(by: change, status: status, prepared, token)
        } catch var refusal as SnowError {
            refusal.type = .redirectRefused
            refusal.details = SnowError.Details(statusCode: status, headers: head.fields, url: url)
            throw refusal
        }
    }

    private func moved(by change: AddressChange, status: Int, _ prepared: PreparedRequest, _ token: AccessToken?) throws
        -> Hop
    {
        var headers = HeaderList()
        headers.merge(request.urlRequest.allHTTPHeaderFields ?? [:])
        headers = change.keeping(headers)

        let method: String = request.method
        let becomesGet: Bool = status == 303 ? method != "HEAD" : status <= 302 && method == "POST"
        if becomesGet {
            for name in ["Content-Type", "Content-Encoding", "Content-Language", "Content-Length"] {
                headers[name] = nil
            }
        }
        let target: URLParts = change.target(carrying: token, as: prepared.tokenPlacement)
        let next = try Hop(becomesGet ? "GET" : method, target, headers, prepared.kind, becomesGet ? nil : request.body)
        next.request.urlRequest.timeoutInterval = request.urlRequest.timeoutInterval
        next.request.isTimeoutStated = request.isTimeoutStated
        next.request.urlRequest.cachePolicy = request.urlRequest.cachePolicy
        next.isOnFirstOrigin = change.keepsCredentials
        next.redirects = redirects + 1
        return next
    }
}
