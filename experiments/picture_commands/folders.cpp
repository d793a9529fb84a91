#include "picture_commands/folders.hpp"

#include "cli/threads.hpp"
#include "data/errors.hpp"

namespace commands {

using std::size_t;

std::vector<std::string> for_each_picture(cli::Run& run, const std::vector<io::Path>& files,
                                          const std::function<void(size_t, io::Picture&)>& use) {
  // A large photograph takes hundreds of megabytes while it is worked on.
  constexpr size_t most_at_once = 2;
  std::vector<std::string> faults(files.size());
  cli::Progress progress = run.progress("pictures", files.size());
  cli::in_parallel(files.size(), std::min(run.threads, most_at_once), [&](size_t i) {
    try {
      io::Picture picture = io::read_picture(files[i]);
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

Folder read_folder(cli::Run& run, const std::string& path, size_t least,
                   const std::function<images::Album(const io::Picture&, size_t, size_t)>& keep) {
  const std::vector<io::Path> files = io::files_in(path);
  for (const io::Path& file : files) run.out().protect(file);
  Folder folder{std::vector<images::Album>(files.size())};
  const auto use = [&](size_t i, io::Picture& picture) {
    folder.pictures[i] = keep(picture, i, files.size());
  };
  for (const std::string& fault : for_each_picture(run, files, use)) {
    if (fault.empty()) continue;
    run.warn(fault);
    ++folder.bad_files;
  }
  std::erase_if(folder.pictures, [](const images::Album& kept) { return kept.empty(); });
  if (folder.pictures.size() < least) {
    io::fail("{} has {} readable pictures; give at least {}", path, folder.pictures.size(), least);
  }
  return folder;
}

void fail_if_any(size_t bad_files) {
  if (bad_files > 0) {
    io::fail("{} file(s), named above, were left out; the rest are done", bad_files);
  }
}

}  // namespace commands
