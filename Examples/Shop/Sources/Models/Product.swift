extension Product {
    package var isAvailable: Bool { status == .live }
}
