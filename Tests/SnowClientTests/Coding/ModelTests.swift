import Foundation
import SnowRuntime
import TestServer
import XCTest

func encoded(_ value: some Encodable, with encoder: JSONEncoder = JSONEncoder()) throws -> String {
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(value), as: UTF8.self)
}

final class ModelTests: XCTestCase {
    private func decoded<Value: Decodable>(_ text: String, with decoder: JSONDecoder = JSONDecoder()) throws -> Value {
        try decoder.decode(Value.self, from: Data(text.utf8))
    }

    func testDatesAndDataFollowTheSpecUnderAnyStrategy() throws {
        let stamp = "\"2020-02-11T09:30:28Z\""
        let json = """
            {"bytes":["aGk="],"many":[\(stamp)],"milliseconds":1581413428000,"named":{"a_b":\(stamp),"c":null},\
            "one":\(stamp),"page":{"items":[\(stamp)],"next":\(stamp)},"patch":\(stamp),"seconds":1581413428}
            """
        let times = Times(
            one: sampleDate, many: [sampleDate], named: ["a_b": sampleDate, "c": nil], patch: .value(sampleDate),
            seconds: sampleDate, milliseconds: sampleDate, bytes: [Data("hi".utf8)],
            page: Page(items: [sampleDate], next: sampleDate))
        let (decoder, encoder) = (JSONDecoder(), JSONEncoder())
        decoder.dateDecodingStrategy = .millisecondsSince1970
        decoder.dataDecodingStrategy = .deferredToData
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        encoder.dateEncodingStrategy = .secondsSince1970
        encoder.dataEncodingStrategy = .deferredToData
        XCTAssertEqual(try decoded(json), times)
        XCTAssertEqual(try decoded(json, with: decoder), times)
        XCTAssertEqual(try encoded(times), json)
        XCTAssertEqual(try encoded(times, with: encoder), json)
        XCTAssertThrowsError(try decoded(#"{"one":1581413428000}"#, with: decoder) as Times)
    }

    func testAnEpochKeepsItsFractionWhenReadAndIsWrittenWhole() throws {
        let times: Times = try decoded(#"{"one":"2020-02-11T09:30:28Z","seconds":1581413428.75,"milliseconds":-1500}"#)
        XCTAssertEqual([times.seconds, times.milliseconds], [sampleDate + 0.75, Date(timeIntervalSince1970: -1.5)])
        let written: JSON = try decoded(try encoded(times))
        XCTAssertEqual([written["seconds"], written["milliseconds"]], [1_581_413_428, -1500])
    }

    func testKeysFollowTheSpecUnderAnyStrategy() throws {
        struct Shouted: CodingKey {
            var stringValue: String
            var intValue: Int? { nil }
            init(stringValue: String) { self.stringValue = stringValue.uppercased() }
            init?(intValue: Int) { nil }
        }
        let json = #"{"id":7,"user_id":1,"title":"Hi","status":"live","created":"2020-02-11T09:30:28Z"}"#
        for strategy in [
            JSONDecoder.KeyDecodingStrategy.convertFromSnakeCase,
            .custom { Shouted(stringValue: $0.last!.stringValue) },
        ] {
            let decoder = JSONDecoder()
            decoder.keyDecodingStrategy = strategy
            XCTAssertEqual(
                try decoded(json, with: decoder),
                Post(id: 7, userId: 1, title: "Hi", status: .published, createdAt: sampleDate))
            XCTAssertEqual(try decoded(#"{"type":"cat","lives":1}"#, with: decoder), Pet.cat(Cat(lives: 1)))
            XCTAssertEqual(try decoded(#"{"a":null}"#, with: decoder), Edit(a: .null))
        }
    }

    func testTheServicesCodersApplyWhereTheSpecIsSilent() async throws {
        let server = try TestServer { ServerReply(data: $0.body) }
        let (decoder, encoder) = (JSONDecoder(), JSONEncoder())
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        encoder.keyEncodingStrategy = .convertToSnakeCase
        encoder.outputFormatting = .sortedKeys
        let plain = Plain(userName: "a", nickName: "b", home: "c")
        check(
            try await RepliesService(baseUrl: server.url, decoder: decoder, encoder: encoder).plain(plain: plain), plain
        )
        XCTAssertEqual(server.last.text, #"{"homeURL":"c","nick_name":"b","user_name":"a"}"#)
        try await BodiesService(baseUrl: server.url, encoder: encoder).object(userName: "a", at: sampleDate)
        XCTAssertEqual(server.last.text, #"{"createdAt":"2020-02-11T09:30:28Z","user_name":"a"}"#)
    }

    func testDefaultsConstantsAndRecursion() throws {
        XCTAssertEqual(try decoded(#"{"label":null,"next":{"kind":"node","label":"b"}}"#), Node(next: Node(label: "b")))
        XCTAssertEqual(
            try encoded(Node(next: Node())), #"{"kind":"node","label":"none","next":{"kind":"node","label":"none"}}"#)
        XCTAssertThrowsError(try decoded(#"{"kind":"leaf"}"#) as Node)
        XCTAssertEqual(
            try decoded(#"{"big":1,"any":null}"#), Numbers(big: 1, any: .null, price: Decimal(string: "3.133")!))

        let original = Node(next: Node())
        var copy = original
        copy.next?.label = "changed"
        XCTAssertEqual([original.next?.label, copy.next?.label], ["none", "changed"])
    }

    func testEnums() throws {
        XCTAssertEqual(try decoded("[1,9]"), [Level.low, .unknown(9)])
        XCTAssertEqual(try encoded([Level.high, .unknown(9)]), "[2,9]")
        XCTAssertEqual(try decoded(#""spades""#), Suit.spades)
        XCTAssertThrowsError(try decoded(#""clubs""#) as Suit)
        XCTAssertEqual(Status.allCases, [.draft, .published])
    }

    func testATagThatTheModelDeclaresIsSentAsItIs() throws {
        let json = #"[{"name":"g","type":2},{"good":true,"type":1}]"#
        let channels: [Channel] = try decoded(json)
        XCTAssertEqual(channels, [.guild(Guild(type: 2, name: "g")), .direct(Dog(good: true))])
        XCTAssertEqual(try encoded(channels), json)
        XCTAssertThrowsError(try decoded(#"{"type":3}"#) as Channel)
        XCTAssertThrowsError(try decoded(#"{"lives":9}"#) as Pet)
    }

    func testANewEnumValueDoesNotShrinkAVariant() throws {
        let member = Member(id: 1, status: .unknown("new"))
        XCTAssertEqual(try decoded(#"{"id":1,"status":"new"}"#), Author.member(member))
        XCTAssertEqual(try decoded(#"{"id":1,"status":"new"}"#), Owner.member(member))
        XCTAssertEqual(try decoded(#"{"id":1,"status":"robot","level":9}"#), Author.robot(Robot(id: 1)))
        XCTAssertEqual(try decoded(#"{"id":1}"#), Owner.reference(Reference(id: 1)))
    }

    func testAMissingConstantYieldsToALaterVariant() throws {
        XCTAssertEqual(try decoded(#"{"id":1}"#), Author.reference(Reference(id: 1)))
        XCTAssertEqual(try decoded(#"{"id":1,"status":"robot"}"#), Author.robot(Robot(id: 1)))
        XCTAssertEqual(try decoded(#"{"id":1}"#), Robot(id: 1))
    }

    func testAURLKeepsItsEscapesAndGainsThoseThatItLacks() throws {
        for (text, expected) in [
            ("http://h/café%20x?sig=a%2Bb&t=a|b#a b%21", "http://h/caf%C3%A9%20x?sig=a%2Bb&t=a%7Cb#a%20b%21"),
            ("HTTP://[::1]:8/a%2Fb?#", "HTTP://[::1]:8/a%2Fb?#"), ("../100%", "../100%25"),
            ("mailto:a@b", "mailto:a@b"),
        ] {
            let links: Links = try decoded(#"{"one":"\#(text)","many":["\#(text)"]}"#)
            XCTAssertEqual(try encoded(links), #"{"many":["\#(expected)"],"one":"\#(expected)"}"#)
        }
        XCTAssertThrowsError(try decoded(#"{"one":""}"#) as Links)
    }

    func testAURLVariantLeavesOtherTextToALaterOne() throws {
        let targets: [Target] = try decoded(#"["https://h/a","hello world"]"#)
        XCTAssertEqual(targets, [.url(try XCTUnwrap(URL(string: "https://h/a"))), .text("hello world")])
    }

    func testTheGreatestDateIsEncodedAgain() throws {
        let times: Times = try decoded(#"{"one":"9999-12-31T23:59:59.9999999Z"}"#)
        XCTAssertEqual((try decoded(try encoded(times)) as JSON)["one"], "9999-12-31T23:59:59.999Z")
    }

    func testAnOpenEnumDoesNotCaptureAnUntaggedUnion() throws {
        let json = #"["live","2020-02-11T09:30:28Z","other"]"#
        let labels: [Label] = [.status(.published), .at(sampleDate), .text("other")]
        XCTAssertEqual(try decoded(json), labels)
        XCTAssertEqual(try encoded(labels), json)
        XCTAssertThrowsError(try decoded("1") as Label)

        let cases: [(String, Entry)] = [
            (#"{"status":"first","level":1}"#, .ranked(Ranked(rank: .first, level: .low))),
            (#"{"status":"first","level":9}"#, .ranked(Ranked(rank: .first, level: .unknown(9)))),
            (#"{"status":"live","level":1}"#, .draft(Draft(status: .published))),
            (#"{"status":"new"}"#, .draft(Draft(status: .unknown("new")))),
        ]
        for (text, entry) in cases { XCTAssertEqual(try decoded(text), entry, text) }
    }
}
