#include "cli/output.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "data/errors.hpp"

namespace cli {

OutputFolder::OutputFolder(io::Path folder, bool shared) : path_(std::move(folder)) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  // Found out now rather than after an hour's training.
  if (!error && access(path_.c_str(), W_OK | X_OK) != 0) error = {errno, std::generic_category()};
  if (error)
    io::fail("cannot write to {}: {}; choose another --out", path_.string(), error.message());

  // The system drops the lock when the process ends, however it ends. A file system that has no
  // locks is used without one.
  lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (flock(lock_, (shared ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    io::fail("another run is writing to {}; wait for it, or choose another --out", path_.string());
  }
}

OutputFolder::~OutputFolder() { close(lock_); }

void OutputFolder::protect(const io::Path& input) {
  std::error_code missing;
  inputs_.insert(std::filesystem::canonical(input, missing));
}

void OutputFolder::write(const std::string& name, std::string_view bytes, io::Access access) const {
  const io::Path file = path_ / name;
  if (inputs_.contains(std::filesystem::weakly_canonical(file))) {
    io::fail("{} is an input, and is not overwritten; choose another --out", file.string());
  }
  io::write_file(file, bytes, access);
}

}  // namespace cli
