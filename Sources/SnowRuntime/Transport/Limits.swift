/// How many bytes of a reply may be held in memory, counted after decompression.
public struct Limits: Hashable, Sendable {
    /// A reply that is read whole. Downloads and event streams have no limit on their length.
    public var bufferedReply: Int
    /// One server-sent event, or one line of JSON Lines.
    public var event: Int
    /// One received WebSocket message, all fragments together.
    public var socketMessage: Int

    /// The defaults are 128 MiB, 16 MiB and 16 MiB.
    public init(bufferedReply: Int = 134_217_728, event: Int = 16_777_216, socketMessage: Int = 16_777_216) {
        self.bufferedReply = bufferedReply
        self.event = event
        self.socketMessage = socketMessage
    }
}
