import Foundation

#if canImport(UIKit)
import UIKit

extension Upload {
    /// The image as a JPEG of `jpegQuality`, from 0 to 1, or as a PNG if that is `nil`.
    public init(image: UIImage, fileName: String? = nil, jpegQuality: Double? = 0.9) {
        let data: Data? =
            if let jpegQuality { image.jpegData(compressionQuality: CGFloat(jpegQuality)) } else { image.pngData() }
        self.init(source: data.map(Source.data) ?? .unreadableImage, fileName: fileName, mimeType: nil)
    }
}
#elseif canImport(AppKit)
import AppKit

extension Upload {
    /// The image as a JPEG of `jpegQuality`, from 0 to 1, or as a PNG if that is `nil`.
    public init(image: NSImage, fileName: String? = nil, jpegQuality: Double? = 0.9) {
        let bitmap: NSBitmapImageRep? = image.tiffRepresentation.flatMap { NSBitmapImageRep(data: $0) }
        var properties: [NSBitmapImageRep.PropertyKey: Any] = [:]
        if let jpegQuality { properties[.compressionFactor] = jpegQuality }
        let data: Data? = bitmap?.representation(using: jpegQuality == nil ? .png : .jpeg, properties: properties)
        self.init(source: data.map(Source.data) ?? .unreadableImage, fileName: fileName, mimeType: nil)
    }
}
#endif
