// Numbers inside binary files.
#pragma once

#include <string_view>

namespace io {

// An unsigned number; 0 if it lies past the end.
inline std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t length,
                             bool big_endian = true) {
  if (at > bytes.size() || length > bytes.size() - at) return 0;
  std::size_t value = 0;
  for (std::size_t i = 0; i < length; ++i) {
    value = value << 8 | static_cast<unsigned char>(bytes[at + (big_endian ? i : length - 1 - i)]);
  }
  return value;
}

}  // namespace io
