#pragma once

#include <vips/vips8>

namespace refpaint {

// The image without the small copies of itself in its EXIF, XMP and Photoshop metadata, which would
// still show what was removed. All other metadata stays.
vips::VImage without_thumbnails(const vips::VImage& image);

}  // namespace refpaint
