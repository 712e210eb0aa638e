import Models

/// What a screen would show. This target's types are on the main actor by default.
package final class Basket {
    package private(set) var products: [Product] = []
    private let orders: any Orders

    package init(orders: any Orders) { self.orders = orders }

    package func add(_ product: Product) {
        if product.isAvailable { products.append(product) }
    }

    package func checkOut(to address: Address) async throws -> Order {
        let draft = NewOrder(productIds: products.map(\.id), street: address.street, postCode: address.postCode)
        let order = try await orders.place(body: draft)
        products = []
        return order
    }
}
