// The POSIX part of Darwin. What is declared here differs from glibc's, and shadows it.
@_exported import Glibc

public typealias posix_spawn_file_actions_t = UnsafeMutableRawPointer
public typealias posix_spawnattr_t = UnsafeMutableRawPointer
public typealias SpawnActions = UnsafeMutablePointer<posix_spawn_file_actions_t?>

@discardableResult
public func posix_spawn_file_actions_init(_: SpawnActions!) -> Int32 { fatalError() }
@discardableResult
public func posix_spawn_file_actions_destroy(_: SpawnActions!) -> Int32 { fatalError() }
@discardableResult
public func posix_spawn_file_actions_adddup2(_: SpawnActions!, _: Int32, _: Int32) -> Int32 { fatalError() }
@discardableResult
public func posix_spawn_file_actions_addclose(_: SpawnActions!, _: Int32) -> Int32 { fatalError() }
public func posix_spawnp(
    _: UnsafeMutablePointer<pid_t>!, _: UnsafePointer<CChar>!, _: UnsafePointer<posix_spawn_file_actions_t?>!,
    _: UnsafePointer<posix_spawnattr_t?>!, _: UnsafePointer<UnsafeMutablePointer<CChar>?>!,
    _: UnsafePointer<UnsafeMutablePointer<CChar>?>!
) -> Int32 { fatalError() }
