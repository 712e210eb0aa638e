import SnowRuntime

// `Blog`, `BlogService`, `BlogServiceMock` and the models come from Blog.snow, at build time.
// Without `transporter:`, the same calls go to the server in the spec's @url.
let blog = BlogService(transporter: DemoServer())

let published = try await blog.listPosts(status: .published)
print("published: \(published.map(\.title))")

let first = try await blog.getPost()
print("post \(first.id): \(first.title)")

let added = try await blog.addPost(NewPost(title: "Snow"))
print("post \(added.id) is a \(added.status)")

do {
    try await blog.getPost(id: 99)
} catch let error as SnowError {
    print("refused: \((error.payload as? Problem)?.message ?? error.description)")
}

let mock = BlogServiceMock()
mock.getPostResult = .success(Post(id: 7, title: "From a mock"))
print("post \(try await mock.getPost(id: 7).id), after \(mock.getPostCalls.count) call to the mock")
