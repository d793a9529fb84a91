#include "tools/pictures/destinations.hpp"

#include <algorithm>
#include <map>

#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "support/io/sha256.hpp"
#include "support/picture/listing.hpp"
#include "support/picture/picture.hpp"

namespace anonymize {
namespace {

using io::Path;

bool is_folder(const Path& path) {
  std::error_code unreachable;
  return is_directory(path, unreachable);
}

bool is_within(const Path& path, const Path& folder) {
  const auto real = [](const Path& p) { return weakly_canonical(absolute(p) / ""); };
  return *real(path).lexically_relative(real(folder)).begin() != "..";
}

// Hidden files count, since a folder is published with them. Our own lock and drafts are cleared.
void require_empty(const Path& folder, const char* flag) {
  if (!is_folder(folder)) return;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(".blindfold-")) continue;
    io::fail("{} is not empty: it holds {}; name a new folder with {}", folder.string(), name,
             flag);
  }
}

// Its contact sheets show pictures that were held back.
void refuse_earlier_review(const Path& file) {
  if (file.filename() == "names.csv" && is_folder(file.parent_path() / "masks")) {
    io::fail<io::UsageError>("{} is the review folder of an earlier run; move it out of the input",
                             file.parent_path().string());
  }
}

bool readable(const Path& file) {
  try {
    io::read_picture(file);
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

// Of the pictures that would get one name, the first keeps it.
void drop_namesakes(Batch& batch) {
  std::map<Path, Path> owners;
  std::vector<Destination> kept;
  for (const Destination& next : batch.pictures) {
    Path& owner = owners[next.name];
    if (!owner.empty() && readable(owner)) {
      batch.faults.push_back(fmt::format("{} and {} would both become {}; rename one",
                                         next.input.string(), owner.string(), next.name.string()));
    } else {
      owner = next.input;
      kept.push_back(next);
    }
  }
  batch.pictures = std::move(kept);
}

// Empty for a pipe, which can be read only once, and for a bad file, which is named later.
std::string hash_of(const Path& file) {
  try {
    if (!is_regular_file(file)) return "";
    return io::Sha256().add(io::read_file(file, io::limits::picture_bytes)).hex();
  } catch (const std::runtime_error&) {
    return "";
  }
}

// The order is that of the originals' hashes. A shuffle from --seed could be undone by anyone,
// which would put the pictures back in the order of their names.
std::vector<Destination> numbered(const std::vector<Destination>& pictures) {
  std::multimap<std::string, Path> by_hash;
  for (const Destination& picture : pictures)
    by_hash.emplace(hash_of(picture.input), picture.input);
  const std::size_t digits = std::max<std::size_t>(std::to_string(pictures.size()).size(), 4);
  std::vector<Destination> ordered;
  ordered.reserve(pictures.size());
  for (const auto& [hash, input] : by_hash) {
    ordered.push_back({input, fmt::format("{:0{}}.png", ordered.size() + 1, digits)});
  }
  return ordered;
}

}  // namespace

Batch plan_batch(const std::vector<std::string>& arguments, Naming naming) {
  Batch batch;
  for (const Path argument : arguments) {
    if (!is_folder(argument)) {
      batch.pictures.push_back({argument, argument.filename().replace_extension(".png")});
      continue;
    }
    const io::Listing listing = io::list_files(argument);
    std::ranges::copy(listing.faults, std::back_inserter(batch.faults));
    for (const Path& file : listing.files) {
      refuse_earlier_review(file);
      batch.pictures.push_back({file, file.lexically_relative(argument).replace_extension(".png")});
    }
  }
  if (naming == Naming::numbers) {
    batch.pictures = numbered(batch.pictures);
  } else {
    drop_namesakes(batch);
  }
  return batch;
}

Path review_beside(const Path& out) {
  Path folder = (out / "").lexically_normal().parent_path();
  if (folder.empty() || folder.filename() == "..") folder = weakly_canonical(absolute(out));
  return folder += "-review";
}

void check_folders(const std::vector<std::string>& arguments, const Path& out, const Path& review) {
  if (is_within(review, out) || is_within(out, review)) {
    io::fail<io::UsageError>("--review and --out overlap; name two separate folders");
  }
  for (const auto& [folder, flag] : {std::pair{out, "--out"}, std::pair{review, "--review"}}) {
    for (const std::string& input : arguments) {
      if (is_folder(input) && is_within(folder, input)) {
        io::fail<io::UsageError>("{} is inside the input {}; name a folder elsewhere with {}",
                                 folder.string(), input, flag);
      }
    }
    require_empty(folder, flag);
  }
}

}  // namespace anonymize
