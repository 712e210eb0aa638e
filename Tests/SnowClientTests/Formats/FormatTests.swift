import Foundation
import SnowRuntime
import TestServer
import XCTest

final class FormatTests: XCTestCase {
    private let price = Decimal(string: "9.9")!

    func testNumbersAndBoolsInStrings() throws {
        try assertCodes(#"{"total":"9.90"}"#, Receipt(total: price), written: #"{"total":"9.9"}"#)
        try assertCodes(#"{"total":9.9}"#, Receipt(total: price), written: #"{"total":"9.9"}"#)
        try assertCodes(#"{"count":"-7","open":"true","ratio":"0.5"}"#, Receipt(count: -7, ratio: 0.5, open: true))
        try assertCodes(
            #"{"count":"+007.0","open":false,"ratio":"1e2"}"#, Receipt(count: 7, ratio: 100, open: false),
            written: #"{"count":"7","open":"false","ratio":"100"}"#)
        try assertCodes(#"{"ids":{"a":["18446744073709551615",null]}}"#, Receipt(ids: ["a": [.max, nil]]))
        for text in ["9,90", "9.9 EUR", " 1", "0x10", "nan", "inf", "+Infinity", "1e", ".", "-"] {
            assertRefuses(
                #"{"total":"\#(text)"}"#, as: Receipt.self, "total: expected Decimal, found a string in another form")
            assertRefuses(
                #"{"ratio":"\#(text)"}"#, as: Receipt.self, "ratio: expected Double, found a string in another form")
        }
        for text in ["1.5", "2147483648"] {
            assertRefuses(
                #"{"count":"\#(text)"}"#, as: Receipt.self, "count: expected Int32, found a string in another form")
        }
        assertRefuses(#"{"total":true}"#, as: Receipt.self, "total: expected Decimal, found a boolean")
    }

    func testNumbersThatAreNotFiniteNeedAString() throws {
        try assertCodes(#"{"ratio":"Infinity"}"#, Receipt(ratio: .infinity))
        try assertCodes(#"{"ratio":"-Infinity"}"#, Receipt(ratio: -.infinity))
        let written = try JSONEncoder().encode(Receipt(ratio: .nan))
        XCTAssertEqual(String(decoding: written, as: UTF8.self), #"{"ratio":"NaN"}"#)
        XCTAssertEqual(try JSONDecoder().decode(Receipt.self, from: written).ratio?.isNaN, true)
        assertRefuses(#"{"ratio":"1e999"}"#, as: Receipt.self, "ratio: expected Double, found a string in another form")
        assertRefuses(#"{"total":"NaN"}"#, as: Receipt.self, "total: expected Decimal, found a string in another form")
        XCTAssertThrowsError(try JSONEncoder().encode(Receipt(total: .nan)))
    }

    func testAnElementOfAHeaderStaysOne() async throws {
        let server = try TestServer(.status(204))
        defer { server.stop() }
        try await TillService(baseUrl: server.url).lists(
            words: ["a", #"b,c\"#, #"W/"d,e""#], line: "f,g", dates: [moment("2025-07-01T10:00:00Z")])
        XCTAssertEqual(server.last["X-Words"], #"a,"b,c\\",W/"d,e""#)
        XCTAssertEqual(server.last["X-Line"], "f,g")
        XCTAssertEqual(server.last["X-Dates"], "Tue, 01 Jul 2025 10:00:00 GMT")
    }

    func testAFormClearsAFieldWithAnEmptyValue() async throws {
        let server = try TestServer(.status(204))
        defer { server.stop() }
        try await TillService(baseUrl: server.url).clear(gone: .null, set: .value(true))
        XCTAssertEqual(server.last.text, "gone=&set=1")
    }

    func testBoolsAsNumbers() throws {
        try assertCodes(#"{"flag":0,"paid":1}"#, Receipt(paid: true, flag: .value(false)))
        try assertCodes(
            #"{"flag":null,"paid":false}"#, Receipt(paid: false, flag: .null), written: #"{"flag":null,"paid":0}"#)
        assertRefuses(#"{"paid":2}"#, as: Receipt.self, "paid: expected 1 or 0, found another number")
    }

    func testBase64URL() throws {
        try assertCodes(#"{"key":"-_8"}"#, Receipt(key: Data([0xFB, 0xFF])))
        try assertCodes(#"{"key":"-_8="}"#, Receipt(key: Data([0xFB, 0xFF])), written: #"{"key":"-_8"}"#)
        assertRefuses(#"{"key":"a!"}"#, as: Receipt.self, "key: expected base64url, found a string in another form")
    }

    func testDates() throws {
        let winter = moment("2025-03-04T04:06:00Z")
        for text in [
            "2025-03-04T05:06", "2025-03-04 05:06:00.000000", "2025-03-04T04:06Z", "2025-03-04T06:06:00+02:00",
        ] {
            try assertCodes(
                #"{"placed":"\#(text)"}"#, Receipt(placed: winter), written: #"{"placed":"2025-03-04T05:06:00+01:00"}"#)
        }
        try assertCodes(#"{"strict":"2025-03-04T04:06:00Z"}"#, Receipt(strict: winter))
        try assertCodes(#"{"day":"04.03.2025","due":"04.03.2025 05:06"}"#, Receipt(due: winter, day: Day("2025-03-04")))
        try assertCodes(#"{"modified":"Tue, 04 Mar 2025 04:06:00 GMT"}"#, Receipt(modified: winter))
        try assertCodes(#"{"epoch":1741061160,"fine":1741061160000}"#, Receipt(epoch: winter, fine: winter))
    }

    func testAnAliasKeepsItsFormatInGenericModelsAndUnions() throws {
        try assertCodes(#"{"page":{"items":["9.9"],"own":9.9}}"#, Receipt(page: Batch(items: [price], own: price)))
        try assertCodes(#"{"items":[9.9]}"#, Batch(items: [price]))
        let tree = Tree(value: [price], left: Tree(value: [1]))
        try assertCodes(#"{"tree":{"left":{"value":["1"]},"value":["9.9"]}}"#, Receipt(tree: tree))
        let read = try JSONDecoder().decode(Receipt.self, from: Data(#"{"tree":{"value":["1"]}}"#.utf8))
        try assertCodes(#"{"value":[1]}"#, XCTUnwrap(read.tree))
        try assertCodes(#""9.9""#, Either.price(price))
        try assertCodes(#""9,9""#, Either.text("9,9"))
        try assertCodes(
            #""2025-07-01T12:00""#, Either.moment(moment("2025-07-01T10:00:00Z")),
            written: #""2025-07-01T12:00:00+02:00""#)
        try assertCodes(#"{"items":["9.9"],"type":"batch"}"#, Note.batch(Batch(items: [price])))
    }

    func testAnErrorNamesWhatWouldReadTheValue() {
        let rows = [
            (#"{"amount":"9.90"}"#, "amount: expected Decimal, found a string; '@format(string)' reads it"),
            (#"{"count":"secret"}"#, "count: expected Int, found a string"),
            (#"{"flag":1}"#, "flag: expected Bool, found a number; '@format(number)' reads it"),
            (#"{"flag":"true"}"#, "flag: expected Bool, found a string; '@format(string)' reads it"),
            (
                #"{"bytes":"-_8"}"#,
                "bytes: expected base64, found a string in another form; '@format(base64url)' reads it"
            ),
            (
                #"{"day":"2020-02-11T09:30:00Z"}"#,
                "day: expected a day such as 2020-02-11, found a string in another form; a Date reads it"
            ),
            (
                #"{"day":"11/02/2020"}"#,
                #"day: expected a day such as 2020-02-11, found a string in another form; '@format("pattern")' reads other forms"#
            ),
            (#"{"id":7}"#, "id: expected a UUID, found a number"),
            (#"{"level":"1"}"#, "level: expected a case of Level, found a string"),
            (#"{"home":{"url":""}}"#, "home.url: expected a URL, found an empty string"),
            (#"{"home":{"url":null}}"#, "home.url: expected a URL, found null"),
        ]
        for (json, message) in rows { assertRefuses(json, as: Unformatted.self, message) }
        let zone =
            #"add the line 'dates zone: "UTC"' to the spec, or '@format(zone: "UTC")' to the field, with the zone that the server means"#
        let dates = [
            (#""2025-03-04T05:06:07.123456""#, "a string with a time without an offset; " + zone),
            (#""2025-03-04T05:06Z""#, "a string with a time without seconds; " + zone),
            (#""Sun, 06 Nov 1994 08:49:37 GMT""#, "a string in another form; '@format(http)' reads it"),
            (#""2025-03-04""#, "a string in another form; a Day reads it"),
            (#""4.3.2025""#, #"a string in another form; '@format("pattern", zone: "…")' reads other forms"#),
            ("1741061160", "a number; '@format(seconds)' reads it"),
            ("1741061160000", "a number; '@format(milliseconds)' reads it"), ("[]", "an array"),
        ]
        for (json, found) in dates {
            assertRefuses(
                #"{"strict":\#(json)}"#, as: Receipt.self,
                "strict: expected an RFC 3339 date such as 2020-02-11T09:30:00Z, found " + found)
        }
        assertRefuses(
            #"{"epoch":"17"}"#, as: Receipt.self, "epoch: expected a number of seconds since 1970, found a string")
        assertRefuses("true", as: Either.self, "a boolean matches no variant of Either")
    }

    func testEveryKindOfParameter() async throws {
        let server = try TestServer(.status(204))
        defer { server.stop() }
        let (date, filter) = (moment("2025-07-01T10:00:00Z"), Sieve(ids: [3, 4], live: true))
        for till in [TillService(baseUrl: server.url), TillService(baseUrl: server.url, encoder: JSONEncoder())] {
            func sentJSON() throws -> JSON { try JSONDecoder().decode(JSON.self, from: server.last.body) }
            try await till.find(
                day: Day("2025-03-04")!, live: false, since: date, flags: [true, false], filter: filter, other: filter,
                modified: date, key: Data([0xFB, 0xFF]))
            XCTAssertEqual(
                server.last.target.removingPercentEncoding,
                "/at/20250304/0?since=2025-07-01T12:00:00+02:00&flags=1&flags=0&filter[ids][]=3&filter[ids][]=4&filter[live]=1&other[ids]=3,4&other[live]=1"
            )
            XCTAssertEqual(server.last["If-Modified-Since"], "Tue, 01 Jul 2025 10:00:00 GMT")
            XCTAssertEqual(server.last["Cookie"], "key=-_8")
            try await till.json(total: price, paid: .value(true), page: Batch(items: [1]))
            XCTAssertEqual(try sentJSON(), ["total": "9.9", "paid": 1, "page": ["items": ["1"]]])
            try await till.prices(body: [price])
            XCTAssertEqual(try sentJSON(), ["9.9"])
            try await till.form(filter: filter, paid: false)
            XCTAssertEqual(
                server.last.text.removingPercentEncoding, "filter[ids][0]=3&filter[ids][1]=4&filter[live]=1&paid=0")
            try await till.open(open: Open(createdAt: 1, extra: ["b": "x", "a": 2]))
            XCTAssertEqual(server.last.text, "createdAt=1&a=2&b=x")
        }
    }

    func testTheTypesOfParts() async throws {
        let server = try TestServer(.status(204))
        defer { server.stop() }
        func parts(of sheet: Upload) async throws -> [String] {
            try await TillService(baseUrl: server.url).parts(sheet: sheet, tags: ["a", "b"], note: "*hi*")
            return server.last.text.components(separatedBy: "\r\n").filter {
                !$0.isEmpty && !$0.hasPrefix("--") && !$0.hasPrefix("Content-Disposition")
            }
        }
        check(
            try await parts(of: Upload(data: Data("a,b".utf8))),
            [
                "Content-Type: text/csv", "a,b", "Content-Type: application/json", #"["a","b"]"#,
                "Content-Type: text/markdown", "*hi*",
            ])
        check(try await parts(of: Upload(data: Data("a".utf8), mimeType: "text/plain"))[0], "Content-Type: text/plain")
    }

    func testResultsAndErrorBodies() async throws {
        let server = try TestServer {
            $0.target == "/dates" ? .json(#"["2025-07-01T12:00"]"#) : .status(400, #"{"items":["9.90"]}"#)
        }
        defer { server.stop() }
        let till = TillService(baseUrl: server.url)
        check(try await till.dates(), [moment("2025-07-01T10:00:00Z")])
        let error = try await expectError(.unexpectedResponse) { try await till.sheet() }
        XCTAssertEqual(error.payload as? Batch<Price>, Batch(items: [price]))
    }
}
