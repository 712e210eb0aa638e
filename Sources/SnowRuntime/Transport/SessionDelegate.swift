import Foundation

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Feeds each task of one session into its ``Exchange``. Delegates for single tasks would need iOS 15.
final class SessionDelegate: NSObject, URLSessionDataDelegate, Sendable {
    struct Transfer {
        let exchange: Exchange
        let request: TransportRequest
    }

    let policy: PinPolicy?
    let trustedRoots: [Data]
    /// The delegate of the `URLSession` that the user passed as a transporter.
    let outer: (any URLSessionDelegate)?
    private let transfers = Locked<[Int: Transfer]>([:])

    init(policy: PinPolicy?, trustedRoots: [Data], outer: (any URLSessionDelegate)?) {
        self.policy = policy
        self.trustedRoots = trustedRoots
        self.outer = outer
    }

    func start(_ task: URLSessionTask, for request: TransportRequest) -> Exchange {
        let exchange = Exchange()
        exchange.onSignal { if $0 == .resume { task.resume() } else { task.cancel() } }
        transfers.withLock { $0[task.taskIdentifier] = Transfer(exchange: exchange, request: request) }
        task.resume()
        return exchange
    }

    func transfer(of task: URLSessionTask) -> Transfer? { transfers.withLock { $0[task.taskIdentifier] } }

    func urlSession(
        _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        transfer(of: dataTask)?.exchange.deliver(head: (response as? HTTPURLResponse).map(ResponseHead.init))
        completionHandler(.allow)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        transfer(of: dataTask)?.exchange.deliver(data: data, pause: dataTask.suspend)
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        completionHandler(nil)
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, didSendBodyData bytesSent: Int64, totalBytesSent: Int64,
        totalBytesExpectedToSend: Int64
    ) {
        guard let transfer = transfer(of: task), transfer.request.onProgress != nil else { return }
        transfer.exchange.report(bytesSent: totalBytesSent)
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask,
        needNewBodyStream completionHandler: @escaping @Sendable (InputStream?) -> Void
    ) {
        guard let transfer = transfer(of: task), let body = transfer.request.body else { return completionHandler(nil) }
        completionHandler(
            body.makeStream { error in
                transfer.exchange.deliver(end: .failure(error))
                task.cancel()
            })
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        let transfer: Transfer? = transfers.withLock { $0.removeValue(forKey: task.taskIdentifier) }
        if let error {
            transfer?.exchange.deliver(end: .failure(TransportError(classifying: error)))
        } else {
            transfer?.exchange.deliver(
                head: (task.response as? HTTPURLResponse).map(ResponseHead.init), end: .success(()))
        }
    }
}
