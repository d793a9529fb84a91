#include "image_data/faces.hpp"

#include <stb_image_resize.h>

#include <algorithm>

#include "data/errors.hpp"
#include "image_data/idx.hpp"

namespace io {

using images::face_height;
using images::face_width;
using images::Gray;

images::Album read_faces(const Path& data_folder) {
  const Path file = plain_or_gzipped(
      data_folder / "faces" / "faces-images-idx3-ubyte",
      "no faces can be handed out, so pass --images DIR with photographs of your own");
  const Idx idx = read_idx(file, 3);
  if (idx.sizes[1] != face_height || idx.sizes[2] != face_width) {
    fail("{} holds pictures of {} × {}, not 100 × 80; pass --images DIR", file.string(),
         idx.sizes[1], idx.sizes[2]);
  }
  images::Album faces(idx.sizes[0], Gray(face_height, face_width));
  for (std::size_t i = 0; i < faces.size(); ++i) {
    std::vector<std::uint8_t>& pixels = faces[i].pixels;
    std::copy_n(idx.bytes.data() + i * pixels.size(), pixels.size(), pixels.data());
  }
  return faces;
}

Gray as_face(const Picture& picture) {
  const int height = std::clamp(picture.width * 5 / 4, 1, picture.height);
  const int width = std::clamp(picture.height * 4 / 5, 1, picture.width);
  const Gray middle =
      images::as_gray(picture.brightness())
          .crop({(picture.height - height) / 2, (picture.width - width) / 2, height, width});
  if (height == face_height && width == face_width) return middle;
  Gray face(face_height, face_width);
  if (stbir_resize_uint8(middle.pixels.data(), width, height, 0, face.pixels.data(), face_width,
                         face_height, 0, 1) == 0) {
    throw std::bad_alloc();
  }
  return face;
}

}  // namespace io
