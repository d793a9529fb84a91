// Reading files, plain or gzipped, and writing them whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

struct gzFile_s;

namespace io {

using Path = std::filesystem::path;

// Reads front to back, so a pipe works too.
class InputFile {
 public:
  explicit InputFile(const Path& path);
  // Up to `count` bytes; fewer only at the end.
  std::string read(std::size_t count);
  // Whether the end came in the middle of a gzip stream.
  bool cut_off() const;

 private:
  std::string name_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
};

std::string read_file(const Path& path, std::size_t most_bytes);

enum class Access { everyone, owner_only };
// A kill or a full disk leaves the old file, or none.
void write_file(const Path& path, std::string_view bytes, Access access = Access::everyone);
// The same, unless the file exists. Of several writers at once, exactly one gets `true`.
bool write_new_file(const Path& path, std::string_view bytes);

// A CRC-32, continuing from `earlier`. It tells data apart; it does not authenticate it.
std::uint32_t checksum(const void* bytes, std::size_t count, std::uint32_t earlier = 0);

}  // namespace io
