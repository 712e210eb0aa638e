import Foundation

/// Cuts the bytes of a reply into events, however they are split.
///
/// Server-sent events follow "Interpreting an event stream" in the HTML standard. Otherwise each line is an event.
struct EventParser {
    enum Format {
        case serverSentEvents, lines
    }

    /// Room on a line, beyond the limit, for a byte-order mark, a field name and a carriage return.
    private static let slack = 16

    private let format: Format
    private let limit: Int
    private var line: [UInt8] = []
    private var isFirstLine = true
    private var followsCarriageReturn = false
    private var data: [UInt8]?
    private var name = ""
    private var id: String?
    private var retry: TimeInterval?

    /// `lastID` is where a resumed stream left off. Events carry it until the server sends another.
    init(format: Format, limit: Int, lastID: String? = nil) {
        id = lastID
        self.format = format
        self.limit = limit
    }

    /// Takes bytes off `input` up to the end of the next event; `nil` when it has used them all.
    mutating func next(from input: inout Data) throws -> ServerEvent<Data>? {
        while !input.isEmpty {
            var hasLine = false
            let used: Int = input.withUnsafeBytes { readLine(from: $0, isComplete: &hasLine) }
            input = input.dropFirst(used)
            try checkLimit(line.count + (data?.count ?? 0) - Self.slack)
            if hasLine, let event = try endLine() { return event }
        }
        return nil
    }

    /// The last line needs no line break. A server-sent event without its blank line is dropped, as the standard says.
    mutating func finish() throws -> ServerEvent<Data>? { format == .lines ? try endLine() : nil }

    /// Returns how many bytes it used.
    private mutating func readLine(from bytes: UnsafeRawBufferPointer, isComplete: inout Bool) -> Int {
        if followsCarriageReturn {
            followsCarriageReturn = false
            if bytes[0] == 10 { return 1 }
        }
        guard let start = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return 0 }
        let otherBreak: UInt8 = format == .serverSentEvents ? 13 : 10
        let count: Int = bytes.count
        var length = 0
        while length < count, start[length] != 10, start[length] != otherBreak { length += 1 }
        line.append(contentsOf: UnsafeBufferPointer(start: start, count: length))
        if length == count { return length }
        isComplete = true
        followsCarriageReturn = start[length] == 13
        return length + 1
    }

    private mutating func endLine() throws -> ServerEvent<Data>? {
        defer { line.removeAll(keepingCapacity: true) }
        var text: ArraySlice<UInt8> = line[...]
        if isFirstLine, text.starts(with: [0xEF, 0xBB, 0xBF]) { text = text.dropFirst(3) }
        isFirstLine = false
        if format == .serverSentEvents {
            if text.isEmpty { return dispatch() }
            try readField(text)
            return nil
        }
        // RFC 7464 starts each record with a record separator.
        if text.first == 0x1E { text = text.dropFirst() }
        if text.last == 13 { text = text.dropLast() }
        try checkLimit(text.count)
        return text.allSatisfy { $0 == 32 || $0 == 9 } ? nil : ServerEvent(data: Data(text))
    }

    private mutating func readField(_ text: ArraySlice<UInt8>) throws {
        let colon: Int = text.firstIndex(of: 58) ?? text.endIndex
        var value: ArraySlice<UInt8> = text[colon...].dropFirst()
        if value.first == 32 { value = value.dropFirst() }
        switch String(decoding: text[..<colon], as: UTF8.self) {
        case "data":
            if data == nil { data = [] } else { data?.append(10) }
            data?.append(contentsOf: value)
            try checkLimit(data?.count ?? 0)
        case "event": name = String(decoding: value, as: UTF8.self)
        case "id" where !value.contains(0): id = value.isEmpty ? nil : String(decoding: value, as: UTF8.self)
        case "retry" where value.allSatisfy({ $0 >= 48 && $0 <= 57 }):
            if let milliseconds = Int(String(decoding: value, as: UTF8.self)) { retry = Double(milliseconds) / 1000 }
        default: break
        }
    }

    private mutating func dispatch() -> ServerEvent<Data>? {
        defer { name = "" }
        guard let bytes = data.take() else { return nil }
        return ServerEvent(name: name.isEmpty ? "message" : name, id: id, retry: retry, data: Data(bytes))
    }

    private func checkLimit(_ size: Int) throws {
        if size > limit { throw TransportError(.tooLarge, "an event is longer than the limit of \(limit) bytes") }
    }
}
