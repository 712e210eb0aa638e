import TestSupport

/// The checkout as it stands, committed and tagged 1.0.0 in a repository of its own, as users would fetch it.
enum SnowRepository {
    /// Returns the line for a package's `dependencies`.
    static func publish(in folder: ScratchFolder) throws -> String {
        let script = """
            set -e
            mkdir Snow
            tar -C "$1" --exclude .build -cf - Package.swift Sources Tests specs | tar -C Snow -xf -
            cd Snow
            git init --quiet && git add . && git commit --quiet --no-gpg-sign --message Release && git tag --no-sign 1.0.0
            """
        let author = ["NAME": "Test", "EMAIL": "test@example.com"]
        let environment = author.flatMap { [("GIT_AUTHOR_\($0)", $1), ("GIT_COMMITTER_\($0)", $1)] }
        let result = try shell(
            ["sh", "-c", script, "sh", Project.root], in: folder.path,
            environment: Dictionary(uniqueKeysWithValues: environment))
        guard result.status == 0 else { throw SetupFailure(result.transcript) }
        return #".package(url: "file://\#(folder.path(of: "Snow"))", from: "1.0.0")"#
    }
}
