// From a file's bytes to an upright Picture, and from a Picture to PNG.
#include <png.h>
#include <stb_image.h>

#include <charconv>
#include <cmath>
#include <mutex>

#include "support/io/bytes.hpp"
#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "support/picture/header.hpp"
#include "support/picture/picture.hpp"

namespace io {
namespace {

using std::size_t;

Picture decode_with_stb(std::string_view bytes, const std::string& name) {
  // Apple's tools save PNGs with red and blue swapped, and colours multiplied by their alpha.
  static std::once_flag configured;
  std::call_once(configured, [] {
    stbi_convert_iphone_png_to_rgb(1);
    stbi_set_unpremultiply_on_load(1);
  });
  const auto* start = reinterpret_cast<const stbi_uc*>(bytes.data());
  Picture p;
  // The 16-bit call keeps every bit of a 16-bit file, and scales an 8-bit one exactly.
  const std::unique_ptr<stbi_us, void (*)(void*)> samples(
      stbi_load_16_from_memory(start, bytes.size(), &p.width, &p.height, &p.channels, 0),
      stbi_image_free);
  if (!samples) {
    const char* reason = stbi_failure_reason();
    fail("{} cannot be decoded ({}); save it again as PNG", name, reason ? reason : "damaged");
  }
  p.sixteen_bit = stbi_is_16_bit_from_memory(start, bytes.size()) != 0;
  p.samples.assign(samples.get(), samples.get() + size_t(p.width) * p.height * p.channels);
  return p;
}

// stb_image ignores a PGM's white level, swaps its 16-bit bytes, and lacks its text form.
Picture decode_netpbm(std::string_view bytes, const PictureHeader& header,
                      const std::string& name) {
  const bool as_text = bytes[1] < '5';
  Picture p{int(header.height), int(header.width), bytes[1] == '3' || bytes[1] == '6' ? 3 : 1,
            header.white > 255};
  p.samples.resize(header.width * header.height * p.channels);
  size_t at = header.raster;
  for (std::uint16_t& sample : p.samples) {
    size_t level = 0;
    if (as_text) {
      at = std::min(bytes.find_first_not_of(" \t\r\n", at), bytes.size());
      const auto [stop, error] =
          std::from_chars(bytes.data() + at, bytes.data() + bytes.size(), level);
      if (error != std::errc()) fail("{} is cut off or damaged; copy it again", name);
      at = stop - bytes.data();
    } else {
      const size_t length = p.sixteen_bit ? 2 : 1;
      level = number_at(bytes, at, length);
      at += length;
    }
    sample = (std::min(level, header.white) * 65535 + header.white / 2) / header.white;
  }
  return p;
}

Picture upright(Picture stored, int orientation) {
  if (orientation == 1) return stored;
  const bool swapped = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Picture p = stored;
  if (swapped) std::swap(p.height, p.width);
  std::uint16_t* out = p.samples.data();
  for (int y = 0; y < p.height; ++y) {
    for (int x = 0; x < p.width; ++x) {
      size_t row = swapped ? x : y, column = swapped ? y : x;
      if (from_bottom) row = stored.height - 1 - row;
      if (from_right) column = stored.width - 1 - column;
      out =
          std::copy_n(&stored.samples[(row * stored.width + column) * p.channels], p.channels, out);
    }
  }
  return p;
}

}  // namespace

Picture decode_picture(std::string_view bytes, const std::string& name) {
  const PictureHeader header = inspect_picture(bytes, name);
  if (header.format == PictureHeader::Format::netpbm) return decode_netpbm(bytes, header, name);
  return upright(decode_with_stb(bytes, name), header.orientation);
}

Picture read_picture(const Path& path) {
  return decode_picture(read_file(path, limits::picture_bytes), path.string());
}

std::string to_png(const Picture& p) {
  struct Writer {
    ~Writer() { png_destroy_write_struct(&png, &info); }
    png_structp png = png_create_write_struct(
        PNG_LIBPNG_VER_STRING, nullptr,
        [](png_structp, const char* cause) { fail("cannot make a PNG: {}", cause); }, nullptr);
    png_infop info = png_create_info_struct(png);
  } w;
  std::string bytes;
  const auto append = [](png_structp png, png_bytep more, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(more, more + count);
  };
  png_set_write_fn(w.png, &bytes, append, [](png_structp) {});
  png_set_user_limits(w.png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  // The defaults try every filter and pack harder, which is slow on a photograph.
  png_set_filter(w.png, 0, PNG_FILTER_UP);
  png_set_compression_level(w.png, 3);
  const int type =
      (p.colours() == 3 ? PNG_COLOR_MASK_COLOR : 0) | (p.has_alpha() ? PNG_COLOR_MASK_ALPHA : 0);
  png_set_IHDR(w.png, w.info, p.width, p.height, p.sixteen_bit ? 16 : 8, type, PNG_INTERLACE_NONE,
               0, 0);
  png_write_info(w.png, w.info);
  std::vector<png_byte> row;
  for (const std::uint16_t sample : p.samples) {
    if (p.sixteen_bit) row.push_back(sample >> 8);
    row.push_back(p.sixteen_bit ? sample : (sample + 128) / 257);
    if (row.size() < size_t(p.width) * p.channels * (p.sixteen_bit ? 2 : 1)) continue;
    png_write_row(w.png, row.data());
    row.clear();
  }
  png_write_end(w.png, nullptr);
  return bytes;
}

std::string to_png(const Tensor& x, size_t picture) {
  Picture p{int(x.shape(2)), int(x.shape(3))};
  const size_t area = x.shape(2) * x.shape(3);
  for (const float value : std::span(x.data() + picture * area, area)) {
    p.samples.push_back(std::lround((value + 1) / 2 * Picture::white));
  }
  return to_png(p);
}

}  // namespace io
