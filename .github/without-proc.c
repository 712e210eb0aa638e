// Swift's runtime reads /proc at its start. These let the archive's `snow` run where there is none, as in a chroot.

// The runtime looks for the toolchain's crash reporter, and aborts if it cannot learn where it is itself.
char *__wrap_swift_copyAuxiliaryExecutablePath(const char *name) { return 0; }

void _swift_stdlib_overrideUnsafeArgvArgc(char **argv, int argc);

// glibc gives a constructor the arguments of `main`.
__attribute__((constructor)) static void passArguments(int argc, char **argv) {
    _swift_stdlib_overrideUnsafeArgvArgc(argv, argc);
}
