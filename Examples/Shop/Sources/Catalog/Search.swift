import Models
import SnowRuntime

extension Catalog {
    /// It asks for no more pages than it needs.
    package func product(named name: String) async throws -> Product? {
        for try await product in try await products().allItems where product.name == name { return product }
        return nil
    }
}
