// What can be learned about a picture file without decoding it. stb_image reads no EXIF, fills in
// the rest of a picture that is cut off, and decodes a few rare forms wrongly without a word.
#pragma once

#include <string>

namespace io {

struct PictureHeader {
  enum class Format { png, jpeg, bmp, netpbm };

  Format format;
  std::size_t width = 0, height = 0;
  int orientation = 1;  // As in EXIF: 1 is upright, and 2 to 8 are turned or mirrored.
  std::size_t white = 255, raster = 0;  // Netpbm only: the top level, and where the pixels start.
  const char* unsupported = nullptr;  // What it is and what to do, if it would be decoded wrongly.
};

// Throws for another format or form, a file that is cut off, or a picture past the size limit.
PictureHeader inspect_picture(std::string_view bytes, const std::string& name);

// From an EXIF block, which is laid out as a TIFF file. 1 if it does not say.
int exif_orientation(std::string_view tiff);

}  // namespace io
