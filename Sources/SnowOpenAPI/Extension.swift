/// The keys that carry what OpenAPI cannot say. `docs/openapi.md` describes them; exported documents keep them for ever.
enum Extension {
    static let version = "x-snow-version"
    static let operations = "x-snow-operations"

    static let name = "x-snow-name"
    static let type = "x-snow-type"
    static let defaultValue = "x-snow-default"
    static let constant = "x-snow-const"
    static let dateFormat = "x-snow-date-format"
    static let deprecation = "x-snow-deprecated"

    static let genericParameters = "x-snow-generic"
    static let derived = "x-snow-derived"
    static let external = "x-snow-extern"
    static let closed = "x-snow-closed"
    static let variants = "x-snow-variants"
    static let identity = "x-snow-id"
    /// These two are OpenAPI Generator's, which other tools read too.
    static let caseNames = "x-enum-varnames"
    static let caseDescriptions = "x-enum-descriptions"

    static let token = "x-snow-token"
    static let mockable = "x-snow-mockable"
    static let url = "x-snow-url"
    static let errors = "x-snow-errors"
    static let timeout = "x-snow-timeout"
    static let retry = "x-snow-retry"
    static let redirects = "x-snow-redirects"

    static let method = "x-snow-method"
    static let path = "x-snow-path"
    static let query = "x-snow-query"
    static let headers = "x-snow-headers"
    static let order = "x-snow-order"
    static let result = "x-snow-result"
    static let unwrap = "x-snow-unwrap"
    static let empty = "x-snow-empty"
    static let until = "x-snow-until"
    static let idempotent = "x-snow-idempotent"

    static let label = "x-snow-label"
    static let key = "x-snow-key"
    static let style = "x-snow-style"
    static let slashes = "x-snow-slashes"
    static let fields = "x-snow-fields"
    static let file = "x-snow-file"
    static let contentType = "x-snow-content-type"
}
