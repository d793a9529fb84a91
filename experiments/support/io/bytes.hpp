// Bytes in memory: the numbers inside them, and their checksum.
#pragma once

#include <cstdint>
#include <string_view>

namespace io {

// An unsigned number inside a binary file; 0 if it lies past the end.
std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t length,
                      bool big_endian = true);

// A CRC-32, continuing from `earlier`. It tells data apart; it does not authenticate it.
std::uint32_t checksum(const void* bytes, std::size_t count, std::uint32_t earlier = 0);

}  // namespace io
