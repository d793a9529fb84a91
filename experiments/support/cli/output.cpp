#include "support/cli/output.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/cli/terminal.hpp"
#include "support/io/errors.hpp"

namespace cli {

// Found out now rather than after an hour's training.
static void make_writable(const io::Path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error = {errno, std::generic_category()};
  if (error) {
    io::fail("cannot write to {}: {}; choose another --out", folder.string(), error.message());
  }
}

static bool still_there(int descriptor, const io::Path& file) {
  struct stat opened {
  }, named{};
  return fstat(descriptor, &opened) == 0 && stat(file.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

// The lock is on a file, since over NFS a folder's holds on one node only. The system drops it when
// the process ends, however it ends. A file system that has no locks is used without one.
OutputFolder::OutputFolder(io::Path folder, bool shared) : path_(std::move(folder)) {
  make_writable(path_);
  const io::Path file = path_ / lock_name;
  bool locked = false;
  do {  // The run before may remove the file between our opening it and our locking it.
    if (locked) close(lock_);
    lock_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    locked = flock(lock_, (shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0;
  } while (locked && !still_there(lock_, file));
  if (!locked && errno == EWOULDBLOCK) {
    close(lock_);
    io::fail("another run is writing to {}; wait for it, or choose another --out", path_.string());
  }
  shared_ = shared;
  alone_ = locked && !shared;
  if (alone_) io::remove_drafts(path_);
}

// Shards leave the file for each other, and the call that merges them removes it.
OutputFolder::~OutputFolder() {
  if (!shared_) unlink((path_ / lock_name).c_str());
  close(lock_);
}

io::Path OutputFolder::subfolder(const std::string& name) const {
  make_writable(path_ / name);
  if (alone_) io::remove_drafts(path_ / name);
  return path_ / name;
}

void OutputFolder::protect(const io::Path& input) {
  std::error_code missing;
  inputs_.insert(std::filesystem::canonical(input, missing));
}

io::Path OutputFolder::writable(const std::string& name) const {
  io::Path file = path_ / name;
  if (inputs_.contains(std::filesystem::weakly_canonical(file))) {
    io::fail("{} is an input, and is not overwritten; choose another --out", file.string());
  }
  return file;
}

void OutputFolder::write(const std::string& name, std::string_view bytes, io::Access access) const {
  io::write_file(writable(name), bytes, access);
}

// The file that is replaced first stays until then. So a model is never absent, and never stands
// beside the report of another.
void OutputFolder::move_aside(const FileNames& names, const std::string& replaced_first) const {
  if (names.empty()) return;
  for (const std::string& name : names) writable(name);
  const io::Path copy = copy_beside(path_, names);
  tell(fmt::format("the earlier {} in {} has been moved to {}",
                   names.contains(model_name) ? "fit" : "run", path_.string(), copy.string()));
  for (const std::string& name : names) {
    if (name != replaced_first) std::filesystem::remove_all(path_ / name);
  }
}

void OutputFolder::write_together(const std::vector<std::pair<std::string, std::string>>& files,
                                  const FileNames& earlier) const {
  std::vector<std::pair<io::Path, std::string_view>> placed;
  placed.reserve(files.size());
  for (const auto& [name, bytes] : files) placed.emplace_back(writable(name), bytes);
  io::write_files(placed, [&] { move_aside(earlier, files.at(0).first); });
}

}  // namespace cli
