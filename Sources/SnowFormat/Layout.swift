import SnowAnalysis
import SnowSyntax

/// Text with the places where it may break, in the manner of Oppen's pretty-printer. It renders in linear time.
struct Layout {
    enum Item {
        case text(Span)
        /// A `//` comment. Its width is not counted, since wrapping the code before it would not help it fit.
        case lineComment(Span)
        /// A string or comment of several lines. With `follow`, the later lines are indented like the first.
        case lines([Span], follow: Bool)
        case byte(UInt8)
        /// A line break if its group does not fit on one line.
        case softBreak(indentation: Int, orSpace: Bool)
        case hardBreak(indentation: Int, afterBlankLine: Bool)
        case beginGroup
        case endGroup
    }

    private static let lineWidth = 120
    fileprivate static let indentationWidth = 4

    let file: SourceFile
    var items: [Item] = []

    func render() -> String {
        let widths = groupWidths()
        var output = Output(lineEnd: Array(file.lineEnding.utf8))
        var isBroken: [Bool] = []
        for (index, item) in items.enumerated() {
            switch item {
            case .text(let span), .lineComment(let span):
                output.write(file.bytes[span.start..<span.end], width: width(of: span))
            case .lines(let lines, let follow):
                let margin = follow ? output.margin : []
                for (number, line) in lines.enumerated() {
                    if number > 0 { output.startLine(margin: line.start == line.end ? [] : margin) }
                    output.write(file.bytes[line.start..<line.end], width: width(of: line))
                }
            case .byte(let byte):
                output.write([byte], width: 1)
            case .softBreak(let indentation, let orSpace):
                if isBroken.last == true {
                    output.startLine(indentation: indentation)
                } else if orSpace {
                    output.write([ASCII.space], width: 1)
                }
            case .hardBreak(let indentation, let afterBlankLine):
                guard !output.bytes.isEmpty else { continue }
                if afterBlankLine { output.startLine(margin: []) }
                output.startLine(indentation: indentation)
            case .beginGroup:
                isBroken.append(isBroken.last != false && output.column + widths[index] > Self.lineWidth)
            case .endGroup:
                isBroken.removeLast()
            }
        }
        return String(decoding: output.bytes, as: UTF8.self)
    }

    /// For each `beginGroup`, the width that it needs to stay on one line: that of the group, and of what follows it up
    /// to the next break.
    private func groupWidths() -> [Int] {
        let tooWide = Self.lineWidth + 1
        var widths = [Int](repeating: 0, count: items.count)
        var total = 0
        var open: [Int] = []
        var closed: [Int] = []
        func reachBreak() {
            while let group = closed.popLast() { widths[group] += total }
        }
        for (index, item) in items.enumerated() {
            switch item {
            case .text(let span): total += width(of: span)
            case .byte: total += 1
            case .lineComment:
                // The space before the comment does not count either.
                total -= 1
            case .softBreak(_, let orSpace):
                reachBreak()
                total += orSpace ? 1 : 0
            case .hardBreak, .lines:
                reachBreak()
                total += tooWide
            case .beginGroup:
                widths[index] = -total
                open.append(index)
            case .endGroup: closed.append(open.removeLast())
            }
        }
        reachBreak()
        return widths
    }

    private func width(of span: Span) -> Int {
        let isASCII = file.bytes[span.start..<span.end].withUnsafeBufferPointer(ASCII.holdsAll)
        return isASCII ? span.end - span.start : file.text(span).count
    }
}

/// The output so far.
private struct Output {
    let lineEnd: [UInt8]
    private(set) var bytes: [UInt8] = []
    private(set) var column = 0
    private var lineStart = 0

    init(lineEnd: [UInt8]) { self.lineEnd = lineEnd }

    /// The white space that starts the current line.
    var margin: [UInt8] { Array(bytes[lineStart...].prefix(while: ASCII.isBlank)) }

    mutating func write(_ text: ArraySlice<UInt8>, width: Int) {
        bytes += text
        column += width
    }

    mutating func startLine(indentation: Int) {
        startLine(margin: [UInt8](repeating: ASCII.space, count: indentation * Layout.indentationWidth))
    }

    mutating func startLine(margin: [UInt8]) {
        bytes += lineEnd
        lineStart = bytes.count
        bytes += margin
        column = margin.count
    }
}
