#include "support/io/bytes.hpp"

#include <zlib.h>

namespace io {

std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t length, bool big_endian) {
  if (at > bytes.size() || length > bytes.size() - at) return 0;
  std::size_t value = 0;
  for (std::size_t i = 0; i < length; ++i) {
    value = value << 8 | static_cast<unsigned char>(bytes[at + (big_endian ? i : length - 1 - i)]);
  }
  return value;
}

std::uint32_t checksum(const void* bytes, std::size_t count, std::uint32_t earlier) {
  return count == 0 ? earlier : crc32_z(earlier, static_cast<const Bytef*>(bytes), count);
}

}  // namespace io
