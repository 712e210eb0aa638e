import TestSupport
import XCTest

final class DeviceSettingsTests: XCTestCase {
    func testDatesIgnoreTheLocaleTheCalendarAndTheZone() throws {
        var files = try SwiftCompiler.generate(
            """
            dates zone: "Europe/Berlin"
            model M {
                @format("EEE d MMM yyyy hh:mm a", zone: "America/New_York") a: Date
                @format("dd.MM.yyyy") b: Day
                @format(http) c: Date
                d: Date
                @format(string) e: Decimal
            }
            """)
        files["main.swift"] = #"""
            import Foundation
            let json = #"{"a":"Sun 9 Mar 2025 03:30 PM","b":"01.01.2025","c":"Sun, 06 Nov 1994 08:49:37 GMT","d":"2025-03-30T03:00","e":"1.5"}"#
            let model = try JSONDecoder().decode(M.self, from: Data(json.utf8))
            let encoder = JSONEncoder()
            encoder.outputFormatting = .sortedKeys
            print(TimeZone.current.secondsFromGMT(for: model.c))
            print([model.a, model.c, model.d].map { Int($0.timeIntervalSince1970) }, model.b)
            print(String(decoding: try encoder.encode(model), as: UTF8.self))
            """#
        let expected = """
            [1741548600, 784111777, 1743296400] 2025-01-01
            {"a":"Sun 9 Mar 2025 03:30 PM","b":"01.01.2025","c":"Sun, 06 Nov 1994 08:49:37 GMT","d":"2025-03-30T03:00:00+02:00","e":"1.5"}

            """
        let program = try SwiftCompiler.program(files)
        let devices = [
            ("th_TH@calendar=buddhist", "Asia/Bangkok", 25200), ("ar_SA@calendar=islamic", "Asia/Riyadh", 10800),
            ("de_DE", "Pacific/Honolulu", -36000),
        ]
        for (locale, zone, offset) in devices {
            let result = try shell([
                "env", "LC_ALL=\(locale)", "LANG=\(locale)", "TZ=\(zone)", program.path(of: "program"),
            ])
            XCTAssertEqual(result.output, "\(offset)\n" + expected, result.transcript)
        }
    }
}
