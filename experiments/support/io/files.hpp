// Reading files, plain or gzipped.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

struct gzFile_s;

namespace io {

using Path = std::filesystem::path;

// "standard input" for "-", and otherwise the path.
std::string name_of(const Path& path);

// Reads front to back, so a pipe works too, or "-".
class InputFile {
 public:
  explicit InputFile(const Path& path);
  // Up to `count` bytes; fewer only at the end.
  std::string read(std::size_t count);
  // Whether the end came in the middle of a gzip stream.
  bool cut_off() const { return cut_off_; }
  bool gzipped() const;

 private:
  std::string name_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  bool cut_off_ = false;
};

// Once unpacked. A pipe can be read only once, so for one the answer is no.
bool holds_more_than(const Path& path, std::size_t most_bytes);

std::string read_file(const Path& path, std::size_t most_bytes);

}  // namespace io
