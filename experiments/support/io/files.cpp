#include "support/io/files.hpp"

#include <algorithm>

#include <unistd.h>
#include <zlib.h>

#include "support/io/errors.hpp"

namespace io {

static constexpr std::size_t piece_bytes = 1 << 20;

std::string name_of(const Path& path) { return path == "-" ? "standard input" : path.string(); }

InputFile::InputFile(const Path& path)
    : name_(name_of(path)),
      file_(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"), gzclose) {
  if (!file_) fail("cannot open {}: {}; check the path", name_, last_error());
  if (std::filesystem::is_directory(path)) fail("{} is a folder; name a file", name_);
}

std::string InputFile::read(std::size_t count) {
  std::string bytes;
  while (bytes.size() < count) {
    const std::size_t have = bytes.size();
    const std::size_t wanted = std::min(piece_bytes, count - have);
    bytes.resize(have + wanted);
    const int got = gzread(file_.get(), &bytes[have], wanted);
    // From version 1.3.2, zlib may return bytes along with an error, and forgets a cut at once.
    int code = Z_OK;
    gzerror(file_.get(), &code);
    cut_off_ = cut_off_ || code == Z_BUF_ERROR;
    if (got < 0 || (code != Z_OK && code != Z_BUF_ERROR)) {
      fail("cannot read {}: {}; get a fresh copy", name_,
           code == Z_ERRNO ? last_error() : "its compressed data is damaged");
    }
    bytes.resize(have + got);
    if (static_cast<std::size_t>(got) < wanted) break;
  }
  return bytes;
}

bool InputFile::gzipped() const { return gzdirect(file_.get()) == 0; }

bool holds_more_than(const Path& path, std::size_t most_bytes) {
  std::error_code unreadable;
  if (path == "-" || !std::filesystem::is_regular_file(path, unreadable)) return false;
  InputFile file(path);
  if (!file.gzipped()) return std::filesystem::file_size(path) > most_bytes;
  for (std::size_t total = 0; total <= most_bytes;) {
    const std::size_t got = file.read(piece_bytes).size();
    if (got == 0) return false;
    total += got;
  }
  return true;
}

std::string read_file(const Path& path, std::size_t most_bytes) {
  InputFile file(path);
  const bool too_large = holds_more_than(path, most_bytes);
  std::string bytes = too_large ? "" : file.read(most_bytes);
  if (too_large || !file.read(1).empty()) {
    fail("{} is larger than the limit of {} bytes", path.string(), most_bytes);
  }
  if (file.cut_off()) fail("{} is cut off; get a fresh copy", path.string());
  return bytes;
}

}  // namespace io
