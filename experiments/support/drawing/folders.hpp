// Reading many pictures, where one bad file must not stop the rest.
#pragma once

#include "support/cli/run.hpp"
#include "support/io/errors.hpp"
#include "support/picture/listing.hpp"
#include "support/picture/picture.hpp"

namespace photos {

// As every model and every sheet sees it. Squeeze it again before it is saved.
io::Picture read_stretched(const io::Path& file);

// Calls use(i, stretched picture) from several threads, for each file that can be read. Returns
// what went wrong with each file, there or in `use`; "" if nothing did.
std::vector<std::string> for_each_picture(
    cli::Run& run, const std::vector<io::Path>& files,
    const std::function<void(std::size_t, io::Picture&)>& use);

template <class Kept>
struct Folder {
  std::vector<Kept> pictures;  // What was kept of each good file.
  std::vector<io::Path> files;
  std::size_t bad_files = 0;  // Each has had its warning.
};

// Calls keep(picture, the file's number, how many files there are).
template <class Kept, class Keep>
Folder<Kept> read_folder(cli::Run& run, const std::string& path, std::size_t least, Keep keep) {
  const io::Listing listing = io::list_files(path);
  const std::vector<io::Path>& files = listing.files;
  for (const io::Path& file : files) run.protect(file);
  std::vector<std::optional<Kept>> kept(files.size());
  const auto faults = for_each_picture(run, files, [&](std::size_t i, io::Picture& picture) {
    kept[i] = keep(picture, i, files.size());
  });
  Folder<Kept> folder{{}, {}, listing.faults.size()};
  for (const std::string& fault : listing.faults) run.doubts.warn(fault);
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (std::optional<Kept>& picture = kept[i]) {
      folder.pictures.push_back(std::move(*picture));
      folder.files.push_back(files[i]);
    } else {
      run.doubts.warn(faults[i]);
      ++folder.bad_files;
    }
  }
  if (folder.files.size() < least) {
    io::fail("{} has {} readable pictures; give at least {}", path, folder.files.size(), least);
  }
  return folder;
}

// The last thing that a command does: it has finished its work, but its exit code owns up.
void fail_if_any(std::size_t bad_files);

}  // namespace photos
