import Foundation

/// A `multipart/form-data` body (RFC 7578) whose files stay on disk.
struct Multipart {
    /// New for each call, so that no content can hold it by design, nor by having been an earlier request.
    private let boundary = "snow-" + UUID().uuidString
    private var body = RequestBody()
    /// The bytes since the last file. Joining them lets interceptors see a body without files as `httpBody`.
    private var pending = Data()

    static func encode(_ parts: [_Call.Part], coders: JSONCoders) throws -> EncodedBody {
        var multipart = Multipart()
        for part in parts {
            switch part {
            case .field(let field): try multipart.add(field, coders: coders)
            case .file(let name, let upload): try multipart.add(upload, named: name)
            }
        }
        multipart.pending.append(Data("--\(multipart.boundary)--\r\n".utf8))
        multipart.body.append(multipart.pending)
        return EncodedBody(multipart.body, contentType: "multipart/form-data; boundary=\(multipart.boundary)")
    }

    /// A declared header may choose another multipart subtype, but the boundary must be the body's.
    static func contentType(_ own: String, declared: String?) -> String {
        guard let declared, declared.lowercased().hasPrefix("multipart/") else { return own }
        let kept: [String] = declared.components(separatedBy: ";").filter {
            !$0.trimmingCharacters(in: .whitespaces).lowercased().hasPrefix("boundary=")
        }
        return kept.joined(separator: ";") + own.drop { $0 != ";" }
    }

    private mutating func add(_ field: _Call.Argument, coders: JSONCoders) throws {
        let isJSON: Bool = MediaType.named(in: field.contentType).map(MediaType.isJSON) == true
        // A `String` goes as it is, as in a body.
        let wantsJSON: Bool = isJSON && !(field.value is String)
        let pairs: [FormPair]? = try field.reduced { value in
            if case .omitted = value { return [] }
            if wantsJSON || (value.holdsObject && field.style == .repeated) { return nil }
            let style: _Style = value.holdsObject && field.style != .brackets ? .deep : field.style
            return value.pairs(named: field.name, style: style, arrays: field.arrays)
        }
        guard let pairs else {
            let content = RequestBody(data: try field.json(coders))
            return try add(name: field.name, type: field.contentType ?? MediaType.json, content: content)
        }
        for pair in pairs {
            try add(name: pair.name, type: field.contentType, content: RequestBody(data: Data(pair.text.utf8)))
        }
    }

    private mutating func add(_ upload: Upload, named name: String) throws {
        let content: RequestBody = try upload.body()
        let type: String = upload.resolvedType
        // Servers take a part without a file name for a text field.
        let stem = String(name.prefix { $0 != "[" })
        let fileName: String = upload.fileName.flatMap { $0.isEmpty ? nil : $0 } ?? stem + MediaType.ending(for: type)
        try add(name: name, fileName: fileName, type: type, content: content)
    }

    private mutating func add(name: String, fileName: String? = nil, type: String? = nil, content: RequestBody) throws {
        var head = "--\(boundary)\r\nContent-Disposition: form-data; name=\(Multipart.quoted(name))"
        if let fileName { head += "; filename=\(Multipart.quoted(fileName))" }
        if let type {
            try HeaderList.check(name: "Content-Type", value: type)
            head += "\r\nContent-Type: \(type)"
        }
        pending.append(contentsOf: (head + "\r\n\r\n").utf8)
        for segment in content.segments {
            switch segment {
            case .data(let data):
                pending.append(data)
            case .file(let file, _):
                body.append(pending)
                pending = Data()
                try body.append(file: file)
            }
        }
        pending.append(contentsOf: "\r\n".utf8)
    }

    /// As browsers write it: UTF-8, with quotes and line breaks percent-encoded. A backslash is doubled, since
    /// servers read it as an escape.
    private static func quoted(_ text: String) -> String {
        let escaped: String = Escaping.escape(text) { $0 >= 32 && $0 != 127 && $0 != UInt8(ascii: "\"") }
        return "\"" + escaped.replacingOccurrences(of: "\\", with: "\\\\", options: .literal) + "\""
    }
}
