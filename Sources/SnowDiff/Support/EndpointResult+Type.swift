import SnowSemantics

extension EndpointResult {
    /// The type that the Swift function returns.
    var type: ValueType {
        let inner: ValueType =
            switch body {
            case .ignored: .transfer(.void, arguments: [])
            case .value(let type): type.resolved
            case .download: .transfer(.download, arguments: [])
            case .events(let element, let hasMetadata, _):
                .transfer(
                    .eventStream,
                    arguments: [hasMetadata ? .transfer(.serverEvent, arguments: [element.resolved]) : element.resolved]
                )
            case .socket(let receives, let sends): .transfer(.socket, arguments: [receives.resolved, sends.resolved])
            }
        if let paging { return .transfer(.paged, arguments: [inner, paging.item.resolved]) }
        return isResponse ? .transfer(.response, arguments: [inner]) : inner
    }
}
