#include "support/io/idx.hpp"

#include "support/io/bytes.hpp"
#include "support/io/errors.hpp"
#include "support/io/limits.hpp"

namespace io {

static std::string fresh_copy() {
  return fmt::format("get a fresh copy; {} fetches MNIST", downloader);
}

Idx read_idx(const Path& path, std::size_t dimensions) {
  InputFile file(path);
  const std::string header = file.read(4 + 4 * dimensions);
  const std::string magic{0, 0, 8, static_cast<char>(dimensions)};  // 8 stands for unsigned bytes.
  if (!header.starts_with(magic) || header.size() != 4 + 4 * dimensions) {
    fail("{} is {}, not an IDX file of {}; {}", path.string(),
         header.starts_with('<') ? "a web page" : "something else",
         dimensions == 1 ? "labels" : "images", fresh_copy());
  }
  Idx idx;
  std::size_t expected = 1;
  for (std::size_t d = 1; d <= dimensions; ++d) {
    const std::size_t size = number_at(header, 4 * d, 4);
    idx.sizes.push_back(size);
    expected *= size;
    if (expected == 0 || expected > limits::idx_bytes) {
      fail("{} claims to hold nothing, or more than the limit of {} bytes; {}", path.string(),
           limits::idx_bytes, fresh_copy());
    }
  }
  idx.bytes = file.read(expected);
  const bool longer = !file.read(1).empty();
  if (idx.bytes.size() < expected || longer) {
    fail("{} is {}: expected {} bytes of data, found {}; {}", path.string(),
         longer ? "too long" : "cut off", expected,
         longer ? "more" : std::to_string(idx.bytes.size()), fresh_copy());
  }
  if (file.cut_off()) fail("{} is cut off before its checksum; {}", path.string(), fresh_copy());
  return idx;
}

autodiff::Indices read_idx_labels(const Path& path, std::size_t images, std::size_t classes) {
  const Idx idx = read_idx(path, 1);
  if (idx.sizes[0] != images) {
    fail("{} has {} labels for {} images; {}", path.string(), idx.sizes[0], images, fresh_copy());
  }
  for (const unsigned char label : idx.bytes) {
    if (label >= classes) {
      fail("{} has a label {}, outside 0 to {}; {}", path.string(), label, classes - 1,
           fresh_copy());
    }
  }
  return {idx.bytes.begin(), idx.bytes.end()};
}

Path plain_or_gzipped(const Path& path, const std::string& remedy) {
  Path gzipped = path.string() + ".gz";
  if (std::filesystem::exists(gzipped)) return gzipped;
  if (!std::filesystem::exists(path)) fail("{} is missing; {}", gzipped.string(), remedy);
  return path;
}

}  // namespace io
