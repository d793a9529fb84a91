#include "support/drawing/gray_pictures.hpp"

#include <algorithm>

// stb's second resizer took the first one's place in 2023. Their default filters are the same.
// Debian 13 has both headers, but only the first in its library.
#if __has_include(<stb_image_resize.h>)
#include <stb_image_resize.h>
#define stbir_resize_uint8_linear stbir_resize_uint8
#define STBIR_1CHANNEL 1
#else
#include <stb_image_resize2.h>
#endif

namespace photos {

using images::Gray;
using std::size_t;

images::Pictures as_pictures(const io::Idx& idx) {
  images::Pictures pictures(idx.sizes[0], Gray(idx.sizes[1], idx.sizes[2]));
  for (size_t i = 0; i < pictures.size(); ++i) {
    std::vector<std::uint8_t>& pixels = pictures[i].pixels;
    std::copy_n(idx.bytes.data() + i * pixels.size(), pixels.size(), pixels.data());
  }
  return pictures;
}

Gray resized(const Gray& picture, int height, int width) {
  if (picture.height == height && picture.width == width) return picture;
  Gray result(height, width);
  if (!stbir_resize_uint8_linear(picture.pixels.data(), picture.width, picture.height, 0,
                                 result.pixels.data(), width, height, 0, STBIR_1CHANNEL)) {
    throw std::bad_alloc();
  }
  return result;
}

}  // namespace photos
