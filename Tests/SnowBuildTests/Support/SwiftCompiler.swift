import Foundation
import SnowDriver
import SnowReport
import SnowSyntax
import SpecSupport
import TestSupport

/// Runs swiftc on generated code, in Swift 6 mode with warnings as errors, against the runtime that the tests built.
enum SwiftCompiler {
    /// The Swift for one spec, as `shards` files by name.
    static func generate(_ spec: String, configuration: String = "{}", shards: Int = 1) throws -> [String: String] {
        let specs = SpecSet(
            files: [SourceFile(path: "Spec.snow", text: spec)],
            configuration: Configuration(parsing: SourceFile(path: "snow.json", text: configuration)))
        let checked = specs.check()
        guard let api = checked.api, specs.configuration.diagnostics.isEmpty else {
            let diagnostics = checked.diagnostics + specs.configuration.diagnostics
            throw SetupFailure(DiagnosticPrinter(usesColour: false).text(diagnostics))
        }
        let files = GeneratedFiles(api, of: specs, shards: shards)
        return Dictionary(
            uniqueKeysWithValues: zip(files.names, files.contents.map { String(decoding: $0, as: UTF8.self) }))
    }

    /// Compiles `files`, given as text by name, as far as every warning shows. Nothing is linked.
    static func check(_ files: [String: String], flags: [String] = []) throws -> ProcessResult {
        try compile(
            in: ScratchFolder(files), files.keys, ["-parse-as-library", "-emit-sil", "-o", "output.sil"] + flags)
    }

    /// Builds `files`, one of which is `main.swift`, and runs the program. A failed build is returned as the result.
    static func run(_ files: [String: String], flags: [String] = [], input: String = "") throws -> ProcessResult {
        let folder = try ScratchFolder(files)
        let build = try compile(in: folder, files.keys, objects + ["-o", "program"] + flags)
        guard build.status == 0 else { return build }
        return try shell([folder.path(of: "program")], in: folder.path, input: input)
    }

    /// A folder with the executable `program`.
    static func program(_ files: [String: String]) throws -> ScratchFolder {
        let folder = try ScratchFolder(files)
        let build = try compile(in: folder, files.keys, objects + ["-o", "program"])
        guard build.status == 0 else { throw SetupFailure(build.transcript) }
        return folder
    }

    /// Generates and builds each of `modules`, in order, from its folder in `Sources`. Then runs `main.swift`.
    static func run(modules: [String], in folder: ScratchFolder, flags: [String] = []) throws -> ProcessResult {
        for name in modules {
            let sources = "Sources/\(name)"
            let generated = try shell([Project.snow, "generate", sources, "--output", sources], in: folder.path)
            guard generated.status == 0 else { return generated }
            let files = try folder.list(sources).filter { $0.hasSuffix(".swift") }.map { "\(sources)/\($0)" }
            let output = ["-parse-as-library", "-emit-module", "-c", "-o", "\(name).o", "-I", "."]
            let build = try compile(in: folder, files, as: name, output + flags)
            guard build.status == 0 else { return build }
        }
        let link = objects + modules.map { "\($0).o" } + ["-o", "program", "-I", "."]
        let build = try compile(in: folder, ["main.swift"], link)
        return build.status == 0 ? try shell([folder.path(of: "program")], in: folder.path) : build
    }

    private static var objects: [String] { ["SnowRuntime", "SnowTesting", "SnowCurlShim"].flatMap(objectFiles) }

    /// Swift Build makes one object file for a target, and SwiftPM's native build system a folder of them.
    private static func objectFiles(of target: String) -> [String] {
        let (single, folder) = ("\(Project.products)/\(target).o", "\(Project.products)/\(target).build")
        if FileManager.default.fileExists(atPath: single) { return [single] }
        // The folder keeps the objects of source files that are gone.
        let sources = Set((FileManager.default.subpaths(atPath: "\(Project.root)/Sources/\(target)") ?? []).map(name))
        return (FileManager.default.subpaths(atPath: folder) ?? [])
            .filter { $0.hasSuffix(".o") && sources.contains(String(name($0).dropLast(2))) }.map { "\(folder)/\($0)" }
    }

    private static func name(_ path: String) -> String {
        URL(fileURLWithPath: path).lastPathComponent
    }

    private static func compile(
        in folder: ScratchFolder, _ files: some Sequence<String>, as module: String = "App", _ flags: [String]
    ) throws
        -> ProcessResult
    {
        // Only SwiftPM's native build system gives the modules a folder of their own.
        let modules =
            Project.products + (FileManager.default.fileExists(atPath: Project.products + "/Modules") ? "/Modules" : "")
        let imports = [modules, Project.root + "/Sources/SnowCurlShim/include"]
        let mode = [
            "-swift-version", "6", "-warnings-as-errors", "-wmo", "-module-name", module, "-package-name", "app",
        ]
        return try shell(
            ["swiftc"] + imports.flatMap { ["-I", $0] } + mode + files.sorted() + flags,
            in: folder.path)
    }
}
