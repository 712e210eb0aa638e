import SnowJSON
import SnowSyntax

/// The lines that an editor can fold: bodies, wrapped signatures and runs of comments.
struct Folding {
    private struct Fold {
        let first: Int
        var last: Int
        var isComment = false
    }

    let source: Source

    var ranges: [JSONValue] {
        (source.entities.compactMap(fold) + commentFolds).filter { $0.last > $0.first }.sorted { $0.first < $1.first }
            .map {
                .object([
                    "startLine": .int($0.first), "endLine": .int($0.last),
                    "kind": $0.isComment ? .string("comment") : nil,
                ])
            }
    }

    private func fold(of entity: Entity) -> Fold? {
        let file = source.file
        if let keyword = entity.endpoint?.keyword {
            return Fold(first: file.lineIndex(of: keyword.start), last: file.lineIndex(of: entity.span.end))
        }
        guard let body = entity.declaration?.body, body.end > body.start else { return nil }
        // A `}` on a line of its own stays in view.
        let last = source.tree.tokens[source.tokenCount(before: body.end) - 1]
        let keepsLastLine = last.kind == .rightBrace && last.startsLine
        return Fold(first: file.lineIndex(of: body.start), last: file.lineIndex(of: body.end) - (keepsLastLine ? 1 : 0))
    }

    private var commentFolds: [Fold] {
        var folds: [Fold] = []
        for comment in source.tree.comments where !comment.isTrailing {
            let first = source.file.lineIndex(of: comment.span.start)
            let last = source.file.lineIndex(of: comment.span.end)
            if folds.last?.last == first - 1 {
                folds[folds.count - 1].last = last
            } else {
                folds.append(Fold(first: first, last: last, isComment: true))
            }
        }
        return folds
    }
}
