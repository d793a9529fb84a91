#include "support/drawing/folders.hpp"

#include "support/cli/threads.hpp"

namespace photos {

using std::size_t;

io::Picture read_stretched(const io::Path& file) {
  io::Picture picture = io::read_picture(file);
  picture.stretch();
  return picture;
}

std::vector<std::string> for_each_picture(cli::Run& run, const std::vector<io::Path>& files,
                                          const std::function<void(size_t, io::Picture&)>& use) {
  // A large photograph takes hundreds of megabytes while it is worked on.
  constexpr size_t most_at_once = 2;
  std::vector<std::string> faults(files.size());
  cli::Progress progress = run.progress("pictures", files.size());
  cli::in_parallel(files.size(), std::min(run.threads, most_at_once), [&](size_t i) {
    try {
      io::Picture picture = read_stretched(files[i]);
      use(i, picture);
    } catch (const std::runtime_error& error) {
      faults[i] = error.what();
    } catch (const std::bad_alloc&) {
      faults[i] = files[i].string() +
                  " needs more memory than there is; scale it down, or pass --threads 1";
    }
    progress.advance();
  });
  return faults;
}

void fail_if_any(size_t bad_files) {
  if (bad_files > 0) {
    io::fail("{} file(s), named above, were left out; any others are done", bad_files);
  }
}

}  // namespace photos
