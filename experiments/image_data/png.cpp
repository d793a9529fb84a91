// Writing PNG with zlib. stb_image_write has no 16-bit form, and an X-ray needs one.
#include <zlib.h>

#include "image_data/picture.hpp"

namespace io {
namespace {

std::string big_endian(std::uint32_t n) {
  return {char(n >> 24), char(n >> 16), char(n >> 8), char(n)};
}

std::string chunk(const std::string& type, const std::string& body) {
  const std::uint32_t sum = checksum(body.data(), body.size(), checksum(type.data(), type.size()));
  return big_endian(body.size()).append(type).append(body).append(big_endian(sum));
}

// Each row is stored as its difference from the row above, which packs better.
std::string filtered_rows(const Picture& p) {
  constexpr char up_filter = 2;
  const std::size_t row = std::size_t(p.width) * p.channels;
  const auto at_depth = [&](std::size_t i) {
    return p.sixteen_bit ? p.samples[i] : (p.samples[i] + 128) / 257;
  };
  std::string bytes;
  bytes.reserve(p.samples.size() * (p.sixteen_bit ? 2 : 1) + p.height);
  for (std::size_t first = 0; first < p.samples.size(); first += row) {
    bytes += up_filter;
    for (std::size_t i = first; i < first + row; ++i) {
      const int here = at_depth(i), above = first == 0 ? 0 : at_depth(i - row);
      if (p.sixteen_bit) bytes += char((here >> 8) - (above >> 8));
      bytes += char(here - above);
    }
  }
  return bytes;
}

std::string deflated(const std::string& bytes) {
  constexpr int effort = 3;
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), effort) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

}  // namespace

std::string to_png(const Picture& p) {
  const char colour_type = char((p.colours() == 3 ? 2 : 0) + (p.has_alpha() ? 4 : 0));
  const std::string form{char(p.sixteen_bit ? 16 : 8), colour_type, 0, 0, 0};
  const std::string pixels = deflated(filtered_rows(p));
  return std::string("\x89PNG\r\n\x1A\n")
      .append(chunk("IHDR", big_endian(p.width) + big_endian(p.height) + form))
      .append(chunk("IDAT", pixels))
      .append(chunk("IEND", ""));
}

std::string to_png(const images::Gray& gray) {
  Picture p{gray.height, gray.width};
  for (const std::uint8_t level : gray.pixels) p.samples.push_back(257 * level);
  return to_png(p);
}

}  // namespace io
