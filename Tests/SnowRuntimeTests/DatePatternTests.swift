import Foundation
import TestSupport
import XCTest

@testable import SnowRuntime

final class DatePatternTests: XCTestCase {
    private let berlin = TimeZone(identifier: "Europe/Berlin")!

    private func moment(_ text: String) -> Date { Timestamp.date(from: text)! }

    func testEveryLetterAgreesWithAPOSIXDateFormatter() throws {
        let patterns = [
            "dd.MM.yyyy HH:mm:ss", "M/d/yy h:m:s a", "EEE, d MMM yyyy H:mm:ss Z", "EEEE MMMM dd yyyy hh:mm:ss a XXX",
            "yyyyMMdd'T'HHmmssXX", "yyyy-MM-dd HH:mm:ss.SSSX", "yyyy-MM-dd 'o''clock' HH:mm:ss x",
            "yyyy-MM-dd HH:mm:ss xxx",
            "yyyy年M月d日 HH:mm:ss ZZZZZ",
        ]
        var random = SeededRandom(seed: 13)
        for name in ["UTC", "Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe", "-03:00"] {
            let zone = try XCTUnwrap(TimeZone(named: name))
            for text in patterns {
                let (pattern, formatter) = (DatePattern(text), DateFormatter())
                (formatter.locale, formatter.timeZone, formatter.dateFormat) = (
                    Locale(identifier: "en_US_POSIX"), zone, text
                )
                for _ in 0..<40 {
                    let date = Date(timeIntervalSince1970: Double(random.next() % 2_100_000_000))
                    let written = try XCTUnwrap(pattern.text(from: date, in: zone))
                    XCTAssertEqual(written, formatter.string(from: date), "\(text) in \(name)")
                    XCTAssertEqual(pattern.date(from: written, in: zone), date, "\(written) in \(name)")
                }
            }
        }
    }

    func testAChangeOfTheClocks() {
        let pattern = DatePattern("yyyy-MM-dd HH:mm")
        let rows = [
            ("2025-03-30 01:59", "2025-03-30T00:59:00Z"), ("2025-03-30 03:00", "2025-03-30T01:00:00Z"),
            // This time is skipped, and the next is repeated.
            ("2025-03-30 02:30", "2025-03-30T01:30:00Z"), ("2025-10-26 02:30", "2025-10-26T00:30:00Z"),
            ("2025-10-26 03:00", "2025-10-26T02:00:00Z"), ("2025-10-27 00:30", "2025-10-26T23:30:00Z"),
        ]
        for (local, utc) in rows {
            XCTAssertEqual(pattern.date(from: local, in: berlin), moment(utc), local)
            XCTAssertEqual(Timestamp.date(from: local, in: berlin), moment(utc), local)
        }
        XCTAssertEqual(pattern.text(from: moment("2025-03-30T01:00:00Z"), in: berlin), "2025-03-30 03:00")
        XCTAssertEqual(Timestamp.text(from: moment("2025-10-26T01:30:00Z"), in: berlin), "2025-10-26T02:30:00+01:00")
    }

    func testFractionsAreCutAndYearsAreBounded() {
        let date = moment("2025-12-31T23:59:59.987654Z")
        let texts = ["ss", "ss.S", "ss.SSSSSS", "ss.SSSSSSSSS"].map {
            DatePattern("yyyy HH:mm:" + $0).text(from: date, in: .utc)
        }
        XCTAssertEqual(texts, ["59", "59.9", "59.987654", "59.987654000"].map { "2025 23:59:" + $0 })
        XCTAssertEqual(DatePattern("yyyyMMdd").text(from: .distantPast, in: berlin), "00010101")
        XCTAssertNil(DatePattern("yyMMdd").text(from: Day("1968-12-31")!))
        XCTAssertEqual(["690101", "680101"].map { DatePattern("yyMMdd").day(from: $0)?.year }, [1969, 2068])
        XCTAssertNil(DatePattern("yyyyMMdd").text(from: Date(timeIntervalSince1970: .infinity), in: .utc))
    }

    func testOtherTextIsRefused() {
        let pattern = DatePattern("dd MMM yyyy hh:mm a")
        XCTAssertEqual(pattern.date(from: "04 MAR 2025 12:06 am", in: .utc), moment("2025-03-04T00:06:00Z"))
        for text in [
            "", "30 Feb 2025 01:00 AM", "04 Mär 2025 01:00 AM", "04 Mar 2025 13:00 PM", "04 Mar 2025 01:60 PM",
            "04 Mar 2025 01:00 PM ", "4 Mar 2025 01:00 PM", "٠٤ Mar 2025 01:00 PM",
        ] {
            XCTAssertNil(pattern.date(from: text, in: .utc), text)
        }
    }
}
