import Foundation

/// The three forms of a date in a header (RFC 9110, section 5.6.7).
///
///     Sun, 06 Nov 1994 08:49:37 GMT
///     Sunday, 06-Nov-94 08:49:37 GMT
///     Sun Nov  6 08:49:37 1994
enum HTTPDate {
    static let months: [Substring] = [
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ]

    /// A year of two digits is the latest that is at most 50 years after `now`.
    static func date(from text: String, now: Date) -> Date? {
        var words: [Substring] = text.split { $0 == " " || $0 == "-" }
        if words.count == 5 { words = [words[0], words[2], words[1], words[4], words[3], "GMT"] }
        guard words.count == 6, let day = UInt8(words[1]), let month = months.firstIndex(of: words[2]),
            var year = UInt16(words[3]).map(Int.init)
        else { return nil }
        if words[3].count == 2, let today = Day(daysSince1970: Int(now.timeIntervalSince1970 / 86_400)) {
            let latest: Int = today.year + 50
            year = latest - (latest - year) % 100
        }
        return Timestamp.date(from: "\(padded(year, 4))-\(padded(month + 1, 2))-\(padded(Int(day), 2))T\(words[4])Z")
    }
}
