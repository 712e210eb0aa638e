import Catalog
import Checkout
import Foundation
import Models
import SnowRuntime
import SnowTesting
import XCTest

final class ShopTests: XCTestCase {
    func testTheSearchGoesOnToTheNextPage() async throws {
        let pages = [
            #"{"items": [], "next_cursor": "b"}"#, #"{"items": [{"id": 7, "name": "Tea", "unit_price": "4.25"}]}"#,
        ]
        let transporter = TestTransporter(
            responses: pages.map { .success(TestTransporter.Reply(data: Data($0.utf8))) })

        let tea = try await CatalogService(transporter: transporter).product(named: "Tea")

        XCTAssertEqual(tea, Product(id: 7, name: "Tea", unitPrice: 4.25))
    }

    @MainActor
    func testAnOrderLeavesOutWhatIsSoldOut() async throws {
        let orders = OrdersServiceMock { $0.placeResult = .success(Order(id: 1, total: 4)) }
        let basket = Basket(orders: orders)
        basket.add(Product(id: 7, name: "Tea", unitPrice: 4))
        basket.add(Product(id: 8, name: "Cake", unitPrice: 3, status: .soldOut))

        _ = try await basket.checkOut(to: Address(street: "1 High Street", postCode: "AB1 2CD"))

        XCTAssertEqual(orders.placeCalls.map(\.body.productIds), [[7]])
        XCTAssertEqual(basket.products, [])
    }
}
