// An archive is each member behind a header, then a directory of the members, then a closing
// record.
#include "nn/zip.hpp"

#include <array>
#include <cstdint>
#include <stdexcept>

namespace nn::zip {
namespace {

using std::size_t;

constexpr std::string_view member_mark = "PK\3\4", entry_mark = "PK\1\2", closing_mark = "PK\5\6";
constexpr size_t header_size = 30, entry_size = 46, closing_size = 22;

std::uint32_t crc32(std::string_view bytes) {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; ++bit) table[byte] = table[byte] / 2 ^ table[byte] % 2 * 0xedb88320;
  }
  std::uint32_t crc = UINT32_MAX;
  for (const unsigned char byte : bytes) crc = table[(crc ^ byte) % 256] ^ crc / 256;
  return ~crc;
}

// Numbers are stored with their lowest byte first.
std::string field(size_t number, size_t width) {
  std::string bytes;
  for (; bytes.size() < width; number /= 256) bytes += static_cast<char>(number % 256);
  if (number > 0) throw std::runtime_error("a checkpoint holds at most 4 GB, in 65,535 arrays");
  return bytes;
}

std::string_view slice(std::string_view archive, size_t at, size_t size) {
  if (at > archive.size() || size > archive.size() - at) throw std::runtime_error("it is damaged");
  return archive.substr(at, size);
}

size_t number_at(std::string_view archive, size_t at, size_t width) {
  const std::string_view bytes = slice(archive, at, width);
  size_t number = 0;
  for (size_t i = width; i-- > 0;) number = 256 * number + static_cast<unsigned char>(bytes[i]);
  return number;
}

// What a member's header and its entry in the directory both say.
std::string description(const Member& member) {
  constexpr size_t version = 20, name_is_utf8 = 0x800, uncompressed = 0, first_date = 0x21'0000;
  const std::string size = field(member.bytes.size(), 4);
  return field(version, 2) + field(name_is_utf8, 2) + field(uncompressed, 2) +
         field(first_date, 4) + field(crc32(member.bytes), 4) + size + size +
         field(member.name.size(), 2) + field(0, 2);
}

}  // namespace

bool is_archive(std::string_view bytes) { return bytes.starts_with("PK"); }

std::string pack(const std::vector<Member>& members) {
  std::string archive, directory;
  for (const Member& member : members) {
    const std::string described = description(member);
    directory.append(entry_mark).append(field(0, 2)).append(described).append(field(0, 10));
    directory.append(field(archive.size(), 4)).append(member.name);
    archive.append(member_mark).append(described).append(member.name).append(member.bytes);
  }
  const std::string count = field(members.size(), 2);
  std::string closing(closing_mark);
  closing += field(0, 4) + count + count;
  closing += field(directory.size(), 4) + field(archive.size(), 4) + field(0, 2);
  return archive + directory + closing;
}

std::vector<Member> unpack(std::string_view archive) {
  const size_t closing = archive.size() - closing_size;
  if (archive.size() < closing_size || !archive.substr(closing).starts_with(closing_mark)) {
    throw std::runtime_error("the file is cut off");
  }
  const auto short_at = [&](size_t at) { return number_at(archive, at, 2); };
  const auto long_at = [&](size_t at) { return number_at(archive, at, 4); };
  std::vector<Member> members(short_at(closing + 10));
  size_t entry = long_at(closing + 16);
  for (Member& member : members) {
    const bool compressed = short_at(entry + 10) != 0;
    if (compressed) throw std::runtime_error("it is compressed; save it with numpy.savez");
    const size_t checksum = long_at(entry + 16), size = long_at(entry + 24);
    const size_t name_size = short_at(entry + 28), header = long_at(entry + 42);
    const size_t start = header + header_size + short_at(header + 26) + short_at(header + 28);
    member.name = slice(archive, entry + entry_size, name_size);
    member.bytes = slice(archive, start, size);
    if (crc32(member.bytes) != checksum) throw std::runtime_error("it is damaged");
    const size_t remarks_size = short_at(entry + 30) + short_at(entry + 32);
    entry += entry_size + name_size + remarks_size;
  }
  return members;
}

}  // namespace nn::zip
