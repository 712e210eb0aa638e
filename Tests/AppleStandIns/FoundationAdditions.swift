// What Apple's Foundation has and the open-source one lacks or marks unavailable.
// This file is compiled as part of each module that uses Foundation, where it shadows the imported declarations.
import Foundation
import FoundationNetworking
import Security

let NSURLAuthenticationMethodServerTrust = ""
let NSURLAuthenticationMethodClientCertificate = ""

extension URLProtectionSpace {
    var serverTrust: SecTrust? { fatalError() }
}

extension URLCredential {
    convenience init(trust: SecTrust) { fatalError() }
}

extension URLSessionConfiguration {
    var identifier: String? { fatalError() }
}

// Objective-C's optional requirements. The check rewrites a call `urlSession?(` to `urlSessionIfPresent(`.
extension URLSessionDelegate {
    func urlSessionIfPresent(
        _ session: URLSession, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) -> Void? { fatalError() }
}

extension URLSessionTaskDelegate {
    func urlSessionIfPresent(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) -> Void? { fatalError() }

    func urlSessionIfPresent(
        _ session: URLSession, task: URLSessionTask, didFinishCollecting metrics: URLSessionTaskMetrics
    ) -> Void? { fatalError() }
}

extension Stream {
    class func getBoundStreams(
        withBufferSize bufferSize: Int, inputStream: UnsafeMutablePointer<InputStream?>?,
        outputStream: UnsafeMutablePointer<OutputStream?>?
    ) { fatalError() }
}

func CFWriteStreamSetDispatchQueue(_ stream: OutputStream!, _ queue: DispatchQueue!) { fatalError() }
