import Foundation

extension TimeZone {
    static let utc: TimeZone = TimeZone(secondsFromGMT: 0)!

    /// `"UTC"`, an offset such as `"+02:00"`, or an IANA name.
    init?(named name: String) {
        let offset: Int? = name == "UTC" ? 0 : DateScanner.scan(name) { $0.offset() }
        guard let zone = offset.map(TimeZone.init(secondsFromGMT:)) ?? TimeZone(identifier: name) else { return nil }
        self = zone
    }

    /// The offset when the clocks here showed `local`, which is in seconds since they showed 1970.
    ///
    /// A time that a change of the clocks repeats or skips has the offset from before the change, as in RFC 5545.
    func offset(atLocalTime local: Double) -> Int {
        func offset(at seconds: Double) -> Int { secondsFromGMT(for: Date(timeIntervalSince1970: seconds)) }
        let before: Int = offset(at: local - 86_400)
        let after: Int = offset(at: local - Double(before))
        return after != before && offset(at: local - Double(after)) == after ? after : before
    }
}
