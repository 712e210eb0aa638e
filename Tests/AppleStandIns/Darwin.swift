// The POSIX part of Darwin, which glibc spells alike.
@_exported import Glibc
