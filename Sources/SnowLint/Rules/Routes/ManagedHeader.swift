import SnowSemantics
import SnowSyntax

extension Rule {
    static let managedHeader = Rule(
        id: "managed-header",
        summary: "A spec sets a header that the transport must control.",
        details: """
            `Content-Length`, `Transfer-Encoding`, `Connection`, `Keep-Alive`, `Upgrade` and `Host` describe the \
            connection, and a value from the spec is ignored or corrupts the request. A multipart body's \
            `Content-Type` holds a boundary that is new for each request.
            """,
        bad: """
            service Files {
                PUT /notes
                func save(@header("Content-Length") length: Int, body: Data)
            }
            """,
        good: """
            service Files {
                PUT /notes
                func save(body: Data)
            }
            """
    ) { context in
        let managed: Set = ["content-length", "transfer-encoding", "connection", "keep-alive", "upgrade", "host"]
        for operation in context.operations {
            let endpoint = operation.endpoint
            let headers =
                operation.settings.headers.map { ($0.name.lowercased(), $0.location) }
                + endpoint.headerParameters.map { ($0.name, $0.parameter.symbol.location) }
            for (name, location) in headers {
                if managed.contains(name) {
                    context.report("the transport sets '\(name)' itself", at: location)
                } else if name == "content-type", endpoint.fieldEncoding == .multipart {
                    context.report(
                        "'\(endpoint.symbol.name)' sends a multipart body, whose 'content-type' must name its boundary",
                        at: location)
                }
            }
        }
    }
}
