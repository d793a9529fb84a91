#include "fuzzing.hpp"
#include "image_data/picture.hpp"
#include "image_data/picture_header.hpp"

// EXIF, the headers that lead to it, and Netpbm. The other formats' pixels are stb_image's job.
void parse(std::string_view bytes) {
  const int orientation = io::exif_orientation(bytes);
  if (orientation < 1 || orientation > 8) std::abort();
  if (io::inspect_picture(bytes, "input").format == io::PictureHeader::Format::netpbm) {
    io::decode_picture(bytes, "input").brightness();
  }
}
