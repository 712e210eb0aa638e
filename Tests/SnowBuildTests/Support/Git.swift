import Foundation
import TestSupport
import XCTest

@discardableResult
func git(_ arguments: String..., in folder: ScratchFolder) throws -> String {
    let settings = ["user.name=Snow", "user.email=snow@example.com", "commit.gpgsign=false"].flatMap { ["-c", $0] }
    let result = try shell(["git"] + settings + arguments, in: folder.path)
    XCTAssertEqual(result.status, 0, result.transcript)
    return result.output
}

/// A folder whose files and links are committed.
func repository(_ files: [String: String], links: [String: String] = [:]) throws -> ScratchFolder {
    let folder = try ScratchFolder(files)
    for (name, target) in links {
        try FileManager.default.createSymbolicLink(atPath: folder.path(of: name), withDestinationPath: target)
    }
    try git("init", "-q", in: folder)
    try git("add", "-A", in: folder)
    try git("commit", "-qm", "Start", in: folder)
    return folder
}
