import Foundation
import TestSupport
import XCTest

@testable import SnowRuntime

final class DateTests: XCTestCase {
    func testReadsEveryFormOfTimestamp() throws {
        let cases: [(String, Double)] = [
            ("1970-01-01T00:00:00Z", 0), ("2020-02-11T09:30:28Z", 1_581_413_428),
            ("2020-02-11t09:30:28z", 1_581_413_428), ("2020-02-11 09:30:28+00:00", 1_581_413_428),
            ("2020-02-11T09:30:28.5Z", 1_581_413_428.5), ("2020-02-11T09:30:28.123286Z", 1_581_413_428.123286),
            ("2020-02-11T10:30:38.303+01:00", 1_581_413_438.303), ("2020-02-11T04:00:28-0530", 1_581_413_428),
            ("2020-02-11T10:30:28+01", 1_581_413_428), ("1969-12-31T23:59:59.25Z", -0.75),
            ("2016-12-31T23:59:60Z", 1_483_228_800),
            ("1970-01-01T00:00:00.5\(String(repeating: "0", count: 400))Z", 0.5),
        ]
        for (text, seconds) in cases {
            XCTAssertEqual(
                try XCTUnwrap(Timestamp.date(from: text)).timeIntervalSince1970, seconds, accuracy: 1e-6, text)
        }
    }

    func testRefusesWhatIsNoTimestamp() {
        for text in [
            "", "2020-02-11", "2020-02-11T09:30:28", "2023-02-29T00:00:00Z", "2020-02-11T24:00:00Z",
            "2020-02-11T09:30:28.Z", "2020-02-11T09:30:28Zx", "2020-02-11T09:30:28+1", "２０２０-02-11T09:30:28Z",
        ] {
            XCTAssertNil(Timestamp.date(from: text), text)
        }
    }

    func testWritesWhatFoundationWrites() throws {
        let formatter = ISO8601DateFormatter()
        var random = SeededRandom(seed: 1)
        for _ in 0..<2000 {
            // From 1600 on, before which Foundation's calendar is Julian.
            let date = Date(timeIntervalSince1970: Double(random.below(260_000_000_000) - 11_600_000_000))
            let text = try XCTUnwrap(Timestamp.text(from: date))
            XCTAssertEqual(text, formatter.string(from: date))
            XCTAssertEqual(Timestamp.date(from: text), date)
        }
    }

    func testWritesMillisecondsAndRefusesOtherEras() {
        let cases: [(Double, String?)] = [
            (0.007, "1970-01-01T00:00:00.007Z"), (-0.001, "1969-12-31T23:59:59.999Z"),
            (86_399.9996, "1970-01-02T00:00:00Z"), (-62_167_219_200, "0000-01-01T00:00:00Z"), (-62_167_305_600, nil),
            (-62_167_219_201, "0000-01-01T00:59:59+01:00"), (253_402_318_799, "9999-12-31T23:59:59-05:00"),
            (253_402_387_139, "9999-12-31T23:59:59-23:59"), (253_402_387_200, nil),
            (253_402_300_800, "9999-12-31T23:59:59.999Z"), (.nan, nil), (.infinity, nil),
        ]
        for (seconds, text) in cases {
            XCTAssertEqual(Timestamp.text(from: Date(timeIntervalSince1970: seconds)), text)
        }
    }

    func testDaysExistOrNot() {
        for text in ["2020-02-29", "2000-02-29", "0001-01-01", "9999-12-31"] {
            XCTAssertEqual(Day(text)?.description, text)
        }
        for text in ["1900-02-29", "2023-04-31", "2023-13-01", "2023-00-10", "2023-1-1", "2023-01-01T00:00:00Z"] {
            XCTAssertNil(Day(text), text)
        }
        XCTAssertLessThan(Day("2019-12-31")!, Day("2020-01-01")!)
    }

    func testDayMeetsDateInATimeZone() throws {
        let day = try XCTUnwrap(Day(year: 2020, month: 2, day: 11))
        for hours in [-12, 0, 14] {
            let zone = try XCTUnwrap(TimeZone(secondsFromGMT: hours * 3600))
            let start = day.start(in: zone)
            XCTAssertEqual(start.timeIntervalSince1970, Double(1_581_379_200 - hours * 3600))
            XCTAssertEqual(Day(start, in: zone), day)
            XCTAssertEqual(Day(start - 1, in: zone), Day("2020-02-10"))
        }
    }
}
