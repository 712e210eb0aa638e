import Foundation

/// The file name in a `Content-Disposition` header (RFC 6266), as one visible path component.
func fileName(inDisposition header: String) -> String? {
    let parameters: [String: String] = dispositionParameters(header)
    var name: String? = parameters["filename"]
    if let parts = parameters["filename*"]?.components(separatedBy: "'"), parts.count == 3,
        parts[0].lowercased() == "utf-8"
    {
        name = parts[2].removingPercentEncoding ?? name
    }
    var safe = String.UnicodeScalarView()
    for scalar in (name ?? "").unicodeScalars {
        if scalar == "/" || scalar == "\\" {
            safe.removeAll()
        } else if scalar.properties.generalCategory != .control, !safe.isEmpty || (scalar != "." && scalar != " ") {
            safe.append(scalar)
        }
    }
    return safe.isEmpty ? nil : String(safe)
}

private func dispositionParameters(_ header: String) -> [String: String] {
    var parameters: [String: String] = [:]
    var key: String?
    var text = ""
    var isQuoted = false
    var isEscaped = false
    for scalar in "\(header);".unicodeScalars {
        if isEscaped {
            isEscaped = false
            text.unicodeScalars.append(scalar)
            continue
        }
        switch scalar {
        case "\"": isQuoted.toggle()
        case "\\" where isQuoted: isEscaped = true
        case "=" where key == nil: (key, text) = (text.trimmingCharacters(in: .whitespaces).lowercased(), "")
        case ";" where !isQuoted:
            if let key = key.take() { parameters[key] = text.trimmingCharacters(in: .whitespaces) }
            text = ""
        default: text.unicodeScalars.append(scalar)
        }
    }
    return parameters
}
