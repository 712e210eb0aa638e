/// The hashes of FIPS 180-4 that pins and the WebSocket handshake need. Linux has no CryptoKit.
///
/// They only see public values of a few hundred bytes, so neither speed nor timing matters.
enum Digest {
    static func sha256(_ message: [UInt8]) -> [UInt8] {
        hash(message, from: sha256Start) { words, state in
            for round in 16..<64 {
                let early: UInt32 = words[round - 15]
                let late: UInt32 = words[round - 2]
                var word: UInt32 = words[round - 16] &+ words[round - 7]
                word &+= rotate(early, 7) ^ rotate(early, 18) ^ shift(early, 3)
                word &+= rotate(late, 17) ^ rotate(late, 19) ^ shift(late, 10)
                words.append(word)
            }
            for round in 0..<64 {
                var sum: UInt32 = state.removeLast() &+ sha256Rounds[round]
                sum &+= words[round]
                sum &+= rotate(state[4], 6) ^ rotate(state[4], 11) ^ rotate(state[4], 25)
                sum &+= choose(state[4], state[5], state[6])
                state[3] &+= sum
                sum &+= rotate(state[0], 2) ^ rotate(state[0], 13) ^ rotate(state[0], 22)
                sum &+= majority(state[0], state[1], state[2])
                state.insert(sum, at: 0)
            }
        }
    }

    static func sha1(_ message: [UInt8]) -> [UInt8] {
        hash(message, from: [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476, 0xC3D2_E1F0]) { words, state in
            for round in 16..<80 {
                var word: UInt32 = 0
                for distance: Int in [3, 8, 14, 16] { word ^= words[round - distance] }
                words.append(rotate(word, 31))
            }
            for round in 0..<80 {
                var sum: UInt32 = state.removeLast() &+ sha1Rounds[round / 20]
                sum &+= words[round] &+ rotate(state[0], 27)
                switch round / 20 {
                case 0: sum &+= choose(state[1], state[2], state[3])
                case 2: sum &+= majority(state[1], state[2], state[3])
                default: sum &+= state[1] ^ state[2] ^ state[3]
                }
                state[1] = rotate(state[1], 2)
                state.insert(sum, at: 0)
            }
        }
    }

    /// Pads `message` and runs `compress` on the sixteen words of each block.
    private static func hash(
        _ message: [UInt8], from start: [UInt32], compress: (_ words: inout [UInt32], _ state: inout [UInt32]) -> Void
    ) -> [UInt8] {
        var bytes: [UInt8] = message
        bytes.append(0x80)
        while bytes.count % 64 != 56 { bytes.append(0) }
        bytes.append(bigEndian: UInt64(message.count * 8), width: 8)
        var total: [UInt32] = start
        var words: [UInt32] = []
        for offset in stride(from: 0, to: bytes.count, by: 4) {
            words.append(UInt32(bytes.bigEndian(at: offset, width: 4)))
            guard words.count == 16 else { continue }
            var state: [UInt32] = total
            compress(&words, &state)
            for index in state.indices { total[index] &+= state[index] }
            words = []
        }
        var digest: [UInt8] = []
        for word in total { digest.append(bigEndian: UInt64(word), width: 4) }
        return digest
    }

    private static func shift(_ word: UInt32, _ bits: UInt32) -> UInt32 { word &>> bits }
    private static func rotate(_ word: UInt32, _ bits: UInt32) -> UInt32 { shift(word, bits) | word &<< (32 - bits) }
    private static func choose(_ x: UInt32, _ y: UInt32, _ z: UInt32) -> UInt32 { z ^ (x & (y ^ z)) }
    private static func majority(_ x: UInt32, _ y: UInt32, _ z: UInt32) -> UInt32 { choose(x ^ y, z, y) }

    private static let sha1Rounds: [UInt32] = [0x5A82_7999, 0x6ED9_EBA1, 0x8F1B_BCDC, 0xCA62_C1D6]
    private static let sha256Start: [UInt32] = [
        0x6A09_E667, 0xBB67_AE85, 0x3C6E_F372, 0xA54F_F53A, 0x510E_527F, 0x9B05_688C, 0x1F83_D9AB, 0x5BE0_CD19,
    ]
    private static let sha256Rounds: [UInt32] = [
        0x428A_2F98, 0x7137_4491, 0xB5C0_FBCF, 0xE9B5_DBA5, 0x3956_C25B, 0x59F1_11F1, 0x923F_82A4, 0xAB1C_5ED5,
        0xD807_AA98, 0x1283_5B01, 0x2431_85BE, 0x550C_7DC3, 0x72BE_5D74, 0x80DE_B1FE, 0x9BDC_06A7, 0xC19B_F174,
        0xE49B_69C1, 0xEFBE_4786, 0x0FC1_9DC6, 0x240C_A1CC, 0x2DE9_2C6F, 0x4A74_84AA, 0x5CB0_A9DC, 0x76F9_88DA,
        0x983E_5152, 0xA831_C66D, 0xB003_27C8, 0xBF59_7FC7, 0xC6E0_0BF3, 0xD5A7_9147, 0x06CA_6351, 0x1429_2967,
        0x27B7_0A85, 0x2E1B_2138, 0x4D2C_6DFC, 0x5338_0D13, 0x650A_7354, 0x766A_0ABB, 0x81C2_C92E, 0x9272_2C85,
        0xA2BF_E8A1, 0xA81A_664B, 0xC24B_8B70, 0xC76C_51A3, 0xD192_E819, 0xD699_0624, 0xF40E_3585, 0x106A_A070,
        0x19A4_C116, 0x1E37_6C08, 0x2748_774C, 0x34B0_BCB5, 0x391C_0CB3, 0x4ED8_AA4A, 0x5B9C_CA4F, 0x682E_6FF3,
        0x748F_82EE, 0x78A5_636F, 0x84C8_7814, 0x8CC7_0208, 0x90BE_FFFA, 0xA450_6CEB, 0xBEF9_A3F7, 0xC671_78F2,
    ]
}

extension [UInt8] {
    mutating func append(bigEndian value: UInt64, width: Int) {
        for index in (0..<width).reversed() { append(UInt8(truncatingIfNeeded: value &>> UInt64(index * 8))) }
    }

    func bigEndian(at offset: Int, width: Int) -> UInt64 {
        var value: UInt64 = 0
        for index in offset..<offset + width { value = value * 256 + UInt64(self[index]) }
        return value
    }
}
