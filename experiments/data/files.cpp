#include "data/files.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <cstring>
#include <random>

#include "data/errors.hpp"

namespace io {

static std::string last_error() { return std::generic_category().message(errno); }

InputFile::InputFile(const Path& path)
    : name_(path.string()), file_(gzopen(path.c_str(), "rbe"), gzclose) {
  if (!file_) fail("cannot open {}: {}; check the path", name_, last_error());
  if (std::filesystem::is_directory(path)) fail("{} is a folder; name a file", name_);
}

std::string InputFile::read(std::size_t count) {
  constexpr std::size_t piece = 1 << 20;
  std::string bytes;
  while (bytes.size() < count) {
    const std::size_t have = bytes.size();
    const std::size_t wanted = std::min(piece, count - have);
    bytes.resize(have + wanted);
    const int got = gzread(file_.get(), &bytes[have], wanted);
    if (got < 0) {
      int code = Z_OK;
      gzerror(file_.get(), &code);
      fail("cannot read {}: {}; get a fresh copy", name_,
           code == Z_ERRNO ? last_error() : "its compressed data is damaged");
    }
    bytes.resize(have + got);
    if (static_cast<std::size_t>(got) < wanted) break;
  }
  return bytes;
}

bool InputFile::cut_off() const {
  int code = Z_OK;
  gzerror(file_.get(), &code);
  return code == Z_BUF_ERROR;
}

std::string read_file(const Path& path, std::size_t most_bytes) {
  InputFile file(path);
  std::error_code no_size;
  const bool too_large = std::filesystem::file_size(path, no_size) > most_bytes && !no_size;
  std::string bytes = too_large ? "" : file.read(most_bytes);
  if (too_large || !file.read(1).empty()) {
    fail("{} is larger than the limit of {} bytes", path.string(), most_bytes);
  }
  if (file.cut_off()) fail("{} is cut off; get a fresh copy", path.string());
  return bytes;
}

namespace {

// A complete copy of the bytes under a hidden name beside `path`, removed when this goes.
class Draft {
 public:
  Draft(const Path& path, std::string_view bytes, Access access)
      : name_(std::filesystem::absolute(path).parent_path() /
              fmt::format(".draft-{}-{:08x}", getpid(), std::random_device()())) {
    const mode_t mode = access == Access::owner_only ? 0600 : 0666;
    // A file that has no name yet vanishes if we are killed. Not every file system offers one.
    if (!write_unnamed(bytes, mode) && !write_named(bytes, mode)) {
      const std::string cause = last_error();
      unlink(name_.c_str());
      fail("cannot write {}: {}; make room or choose another --out", path.string(), cause);
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(name_.c_str()); }

  const char* name() const { return name_.c_str(); }

 private:
  static bool fill(int file, std::string_view bytes) {
    while (!bytes.empty()) {
      const ssize_t written = write(file, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return false;
      bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return fsync(file) == 0;
  }

  bool write_unnamed([[maybe_unused]] std::string_view bytes, [[maybe_unused]] mode_t mode) const {
#ifdef O_TMPFILE
    const int file = open(name_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (file < 0) return false;
    const std::string handle = fmt::format("/proc/self/fd/{}", file);
    const bool named = fill(file, bytes) &&
                       linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name(), AT_SYMLINK_FOLLOW) == 0;
    close(file);
    return named;
#else
    return false;
#endif
  }

  bool write_named(std::string_view bytes, mode_t mode) const {
    const int file = open(name(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    if (file < 0) return false;
    const bool filled = fill(file, bytes);
    return close(file) == 0 && filled;
  }

  Path name_;
};

void move_into_place(const Draft& draft, const Path& path) {
  if (rename(draft.name(), path.c_str()) != 0) {
    fail("cannot write {}: {}; choose another --out", path.string(), last_error());
  }
}

}  // namespace

void write_file(const Path& path, std::string_view bytes, Access access) {
  move_into_place(Draft(path, bytes, access), path);
}

bool write_new_file(const Path& path, std::string_view bytes) {
  if (std::filesystem::exists(path)) return false;
  const Draft draft(path, bytes, Access::everyone);
  if (link(draft.name(), path.c_str()) == 0) return true;
  if (errno == EEXIST) return false;
  move_into_place(draft, path);  // A file system without hard links.
  return true;
}

std::uint32_t checksum(const void* bytes, std::size_t count, std::uint32_t earlier) {
  return count == 0 ? earlier : crc32_z(earlier, static_cast<const Bytef*>(bytes), count);
}

}  // namespace io
