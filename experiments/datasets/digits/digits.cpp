#include "datasets/digits/digits.hpp"

#include <algorithm>

#include "datasets/generated/digits.hpp"
#include "support/io/errors.hpp"
#include "support/io/idx.hpp"

namespace pate {
namespace {

using autodiff::Real;
using privacy::image_side;
using privacy::LabelledImages;

LabelledImages read_part(const io::Path& folder, const std::string& part,
                         const std::string& remedy) {
  const io::Path image_file = io::plain_or_gzipped(folder / (part + "-images-idx3-ubyte"), remedy);
  const io::Path label_file = io::plain_or_gzipped(folder / (part + "-labels-idx1-ubyte"), remedy);
  const io::Idx idx = io::read_idx(image_file, 3);
  if (idx.sizes[0] < 20 || idx.sizes[1] != image_side || idx.sizes[2] != image_side) {
    io::fail("{} holds {} images of {} × {}; the network needs at least 20, of 28 × 28",
             image_file.string(), idx.sizes[0], idx.sizes[1], idx.sizes[2]);
  }
  LabelledImages images{{}, io::read_idx_labels(label_file, idx.sizes[0], privacy::image_classes)};
  images.pixels.resize({idx.sizes[0], 1, image_side, image_side});
  std::ranges::transform(idx.bytes, images.pixels.data(),
                         [](unsigned char level) { return level / Real{127.5} - 1; });
  return images;
}

}  // namespace

Digits load_digits(const std::string& name, const io::Path& data_folder) {
  if (name == "generated" || (name.empty() && !std::filesystem::exists(data_folder / "mnist"))) {
    const nn::Rng rng{0};
    return {"generated", true, privacy::generated_digits(15'000, rng.stream("train")),
            privacy::generated_digits(3000, rng.stream("test"))};
  }
  const bool fashion = name == "fashion";
  io::Path folder = data_folder / (fashion ? "fashion" : "mnist");
  if (fashion && !std::filesystem::exists(folder)) folder = "/usr/share/datasets/fashion-mnist";
  const std::string remedy =
      fashion ? "install Debian's dataset-fashion-mnist, or put its files in fashion/ under --data"
              : fmt::format("run {}, or pass --data DIR", io::downloader);
  return {fashion ? "fashion" : "mnist", false, read_part(folder, "train", remedy),
          read_part(folder, "t10k", remedy)};
}

}  // namespace pate
