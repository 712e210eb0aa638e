import SnowRuntime
import TestServer

func books(_ ids: [Int]) -> String { "[" + ids.map { #"{"id":\#($0)}"# }.joined(separator: ",") + "]" }

/// `rest` are further members of the object.
func shelf(_ ids: [Int], _ rest: String = "") -> ServerReply {
    .json(#"{"results":\#(books(ids))\#(rest.isEmpty ? "" : "," + rest)}"#)
}

func cursor(_ text: String) -> String { #""meta":{"next_cursor":"\#(text)"}"# }

extension Paged where Item == Book {
    func ids() async throws -> [Int] { try await allItems.reduce(into: []) { $0.append($1.id) } }

    /// The ids that came before the walk failed.
    func ids(thenFailing type: SnowError.ErrorType, mentioning text: String) async throws -> [Int] {
        var ids: [Int] = []
        try await expectError(type, mentioning: text) { for try await book in allItems { ids.append(book.id) } }
        return ids
    }
}
