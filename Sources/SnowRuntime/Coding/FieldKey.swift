/// A step of a coding path.
struct FieldKey: CodingKey {
    let stringValue: String
    private(set) var intValue: Int?
    /// Whether the spec chose this spelling, so that an encoder's key strategy must leave it alone.
    private(set) var isStated = false

    init(_ name: String, isStated: Bool = false) {
        stringValue = name
        self.isStated = isStated
    }

    /// An element of an array, spelled as Foundation spells it.
    init(index: Int) {
        stringValue = "Index \(index)"
        intValue = index
    }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
}
