import SnowJSON

/// The few things that a client says about itself and that change an answer.
struct ClientCapabilities {
    let watchesFiles: Bool
    let showsRelatedInformation: Bool
    let nestsSymbols: Bool
    let expandsSnippets: Bool
    let showsMarkdownInHover: Bool
    let showsMarkdownInCompletion: Bool

    init(_ json: JSONValue) {
        func has(_ path: String) -> Bool { json[path: path]?.bool == true }
        func listsMarkdown(_ path: String) -> Bool {
            json[path: path]?.elements?.contains { $0.string == "markdown" } == true
        }
        watchesFiles = has("workspace.didChangeWatchedFiles.dynamicRegistration")
        showsRelatedInformation = has("textDocument.publishDiagnostics.relatedInformation")
        nestsSymbols = has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport")
        expandsSnippets = has("textDocument.completion.completionItem.snippetSupport")
        showsMarkdownInHover = listsMarkdown("textDocument.hover.contentFormat")
        showsMarkdownInCompletion = listsMarkdown("textDocument.completion.completionItem.documentationFormat")
    }
}
