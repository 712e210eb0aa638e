import Foundation
import TestSupport
import XCTest

/// Does what a page tells its reader to do, in a folder that starts with nothing but a checkout called `Snow`.
///
/// - An `sh` block is run, line by line. A block directly after it is part of what its last line prints.
/// - A block after "… `PATH`:" is written to that file, or applied to it if it is a `diff`.
/// - A block after "… `PATH` now has:" is part of that file.
///
/// Any other block is an error, so that a page shows nothing that has not been run.
final class Walkthrough {
    private static let printedAddress = "http://localhost:8080"

    let folder: ScratchFolder
    /// Where the reader's shell is, from `folder`.
    private(set) var directory = "."
    private let server = Process()
    /// Stands for the address that the pages print, whose port may be taken.
    private var address = printedAddress

    init() throws {
        folder = try ScratchFolder()
        try FileManager.default.createSymbolicLink(atPath: folder.path(of: "Snow"), withDestinationPath: Project.root)
    }

    deinit { if server.isRunning { server.terminate() } }

    func follow(_ page: ManualPage) throws {
        var blocks = page.blocks[...]
        while let block = blocks.popFirst() {
            do {
                if block.language == "sh" {
                    try run(block, printing: blocks.first?.introduction == "" ? blocks.popFirst() : nil)
                } else {
                    try use(block)
                }
            } catch {
                throw SetupFailure("\(block.place): \(error)")
            }
        }
    }

    // MARK: Files

    func read(_ path: String) throws -> String {
        try folder.read("\(directory)/\(path)").replacingOccurrences(of: address, with: Self.printedAddress)
    }

    func write(_ text: String, to path: String) throws {
        try folder.write(text.replacingOccurrences(of: Self.printedAddress, with: address), to: "\(directory)/\(path)")
    }

    private func use(_ block: ManualPage.Block) throws {
        let parts = block.introduction.components(separatedBy: "`").suffix(2)
        let path = parts.first ?? ""
        switch parts.last {
        case ":":
            try write(block.language == "diff" ? patch(read(path), with: block.text) : block.text, to: path)
        case " now has:":
            let text = try read(path)
            XCTAssert(text.contains(block.text), "\(block.place): \(path) has:\n\(text)")
        default:
            throw SetupFailure("the text before the block names no file")
        }
    }

    private func patch(_ text: String, with diff: String) throws -> String {
        func side(without mark: String) -> String {
            diff.components(separatedBy: "\n").dropLast().filter { !$0.hasPrefix(mark) }
                .map { $0.dropFirst() + "\n" }.joined()
        }
        let around = text.components(separatedBy: side(without: "+"))
        guard around.count == 2 else {
            throw SetupFailure("the diff fits \(around.count - 1) places in:\n\(text)")
        }
        return around.joined(separator: side(without: "-"))
    }

    // MARK: Commands

    private func run(_ script: ManualPage.Block, printing expected: ManualPage.Block?) throws {
        let lines = script.text.replacingOccurrences(of: Self.printedAddress, with: address).split(separator: "\n")
        for (index, line) in lines.enumerated() {
            guard let result = try run(String(line)) else { continue }
            let expected = index == lines.count - 1 ? expected : nil
            let printed = (result.errors + result.output).replacingOccurrences(of: address, with: Self.printedAddress)
            let shouldFail = expected?.text.contains(": error: ") == true
            let fits = expected.map { comparable(printed, as: $0).contains(comparable($0.text, as: $0)) } ?? true
            let warns = !line.hasPrefix("snow ") && printed.contains("warning: ")
            XCTAssert(fits && !warns && (result.status != 0) == shouldFail, "\(script.place): \(result.transcript)")
        }
    }

    /// Times differ from run to run, and a page may lay JSON out for reading.
    private func comparable(_ text: String, as block: ManualPage.Block) -> String {
        block.language == "json"
            ? text.filter { !$0.isWhitespace }
            : text.replacingOccurrences(of: " in [0-9]+ ms", with: " in N ms", options: .regularExpression)
                .trimmingCharacters(in: .newlines)
    }

    /// Gives `nil` for a command whose effect must outlast a shell.
    private func run(_ line: String) throws -> ProcessResult? {
        let words = line.components(separatedBy: " ")
        let settings = words.prefix { $0.contains("=") }
        let here = folder.path(of: directory)
        if words[0] == "cd" {
            directory += "/" + words[1]
            return nil
        } else if words[0] == "python3" {
            try startServer(words, in: here)
            return nil
        } else if words[settings.count] == "swift" {
            let pairs = settings.map { $0.split(separator: "=", maxSplits: 1).map(String.init) }
            return try swiftPM(
                Array(words.dropFirst(settings.count + 1)), in: here,
                environment: Dictionary(uniqueKeysWithValues: pairs.map { ($0[0], $0[1]) }))
        }
        let path = "\(Project.products):\(ProcessInfo.processInfo.environment["PATH"] ?? "")"
        return try shell(["bash", "-o", "pipefail", "-c", line], in: here, environment: ["PATH": path])
    }

    private func startServer(_ command: [String], in directory: String) throws {
        let output = Pipe()
        server.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        server.arguments = command + ["0"]
        server.currentDirectoryURL = URL(fileURLWithPath: directory)
        server.standardOutput = output
        try server.run()
        let greeting = String(decoding: output.fileHandleForReading.availableData, as: UTF8.self)
        guard let url = greeting.split(whereSeparator: \.isWhitespace).last else {
            throw SetupFailure("the server did not start")
        }
        address = String(url)
    }
}
