#include "support/io/saving.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <deque>
#include <random>

#include "support/io/errors.hpp"

namespace io {
namespace {

constexpr std::string_view draft_prefix = ".blindfold-draft-";

// A complete copy of the bytes under a hidden name beside `path`, removed when this goes.
class Draft {
 public:
  Draft(const Path& path, std::string_view bytes, Access access)
      : name_(std::filesystem::absolute(path).parent_path() /
              fmt::format("{}{}-{:08x}", draft_prefix, getpid(), std::random_device()())) {
    if (!fill(bytes, access == Access::owner_only ? 0600 : 0666)) {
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
  bool fill(std::string_view bytes, mode_t mode) const {
    const int file = open(name(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    if (file < 0) return false;
    while (!bytes.empty()) {
      const ssize_t written = write(file, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) break;
      bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    const bool filled = bytes.empty() && fsync(file) == 0;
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

void write_files(const std::vector<std::pair<Path, std::string_view>>& files,
                 const std::function<void()>& make_way) {
  std::deque<Draft> drafts;
  for (const auto& [path, bytes] : files) drafts.emplace_back(path, bytes, Access::everyone);
  make_way();
  for (std::size_t i = 0; i < files.size(); ++i) move_into_place(drafts[i], files[i].first);
}

bool write_new_file(const Path& path, std::string_view bytes) {
  if (std::filesystem::exists(path)) return false;
  const Draft draft(path, bytes, Access::everyone);
  if (link(draft.name(), path.c_str()) == 0) return true;
  if (errno == EEXIST) return false;
  move_into_place(draft, path);  // A file system without hard links.
  return true;
}

void remove_drafts(const Path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().filename().string().starts_with(draft_prefix)) unlink(entry.path().c_str());
  }
}

}  // namespace io
