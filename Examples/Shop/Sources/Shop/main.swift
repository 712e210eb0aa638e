import Catalog
import Checkout
import Models

let server = DemoServer()
let basket = Basket(orders: OrdersService(transporter: server))
if let tea = try await CatalogService(transporter: server).product(named: "Tea") { basket.add(tea) }
let order = try await basket.checkOut(to: Address(street: "1 High Street", postCode: "AB1 2CD"))
print("order \(order.id) costs \(order.total)")
