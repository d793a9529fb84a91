#include "image_data/digits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>

#include "data/errors.hpp"
#include "image_data/idx.hpp"
#include "privacy/warp.hpp"

namespace io {
namespace {

using autodiff::Real;
using autodiff::Tensor;
using privacy::image_side;
using privacy::LabelledImages;
using Point = std::complex<double>;

LabelledImages read_part(const Path& folder, const std::string& part, const std::string& remedy) {
  const Path image_file = plain_or_gzipped(folder / (part + "-images-idx3-ubyte"), remedy);
  const Path label_file = plain_or_gzipped(folder / (part + "-labels-idx1-ubyte"), remedy);
  const Idx idx = read_idx(image_file, 3);
  if (idx.sizes[0] < 20 || idx.sizes[1] != image_side || idx.sizes[2] != image_side) {
    fail("{} holds {} images of {} × {}; the network needs at least 20, of 28 × 28",
         image_file.string(), idx.sizes[0], idx.sizes[1], idx.sizes[2]);
  }
  LabelledImages images{{}, read_idx_labels(label_file, idx.sizes[0], privacy::image_classes)};
  images.pixels.resize({idx.sizes[0], 1, image_side, image_side});
  std::ranges::transform(idx.bytes, images.pixels.data(),
                         [](unsigned char level) { return level / Real{127.5} - 1; });
  return images;
}

// Each digit is one stroke through points "xy" of a 10 × 10 grid, with y running down.
constexpr std::array<std::string_view, 10> strokes{
    "50 21 14 28 59 88 95 81 50", "32 50 59",          "12 40 71 83 19 99",
    "11 50 82 44 86 78 49 18",    "50 16 96 76 72 79", "80 20 24 64 86 78 49 18",
    "70 33 16 39 79 86 54 26",    "10 90 64 49",       "50 22 54 87 59 17 54 82 50",
    "83 45 13 40 81 83 69"};

void draw(std::string_view stroke, nn::Rng& rng, Real* pixels) {
  std::vector<Point> points;
  for (std::size_t i = 0; i < stroke.size(); i += 3) {
    const double x = 7.5 + 1.35 * (stroke[i] - '0') + 0.9 * rng.normal();
    points.emplace_back(x, 4.5 + 2.0 * (stroke[i + 1] - '0') + 0.9 * rng.normal());
  }
  const double pen = rng.uniform(1.1, 2);
  for (std::size_t y = 0; y < image_side; ++y) {
    for (std::size_t x = 0; x < image_side; ++x) {
      double nearest = HUGE_VAL;
      for (std::size_t i = 1; i < points.size(); ++i) {
        const Point along = points[i] - points[i - 1], to_pixel = Point(x, y) - points[i - 1];
        const double reach = along.real() * to_pixel.real() + along.imag() * to_pixel.imag();
        const double t = std::clamp(reach / std::norm(along), 0.0, 1.0);
        nearest = std::min(nearest, std::norm(to_pixel - t * along));
      }
      *pixels++ = 2 * std::clamp(pen - std::sqrt(nearest), 0.0, 1.0) - 1;
    }
  }
}

}  // namespace

LabelledImages generated_digits(std::size_t count, nn::Rng rng) {
  LabelledImages images{Tensor::from_shape({count, 1, image_side, image_side}),
                        rng.sample(count, 10)};
  for (std::size_t i = 0; i < count; ++i)
    draw(strokes.at(images.labels[i]), rng, &images.pixels(i, 0, 0, 0));
  images.pixels = privacy::jittered(images.pixels, rng);
  return images;
}

Digits load_digits(const std::string& name, const Path& data_folder) {
  if (name == "generated" || (name.empty() && !std::filesystem::exists(data_folder / "mnist"))) {
    const nn::Rng rng{0};
    return {"generated", generated_digits(15'000, rng.stream("train")),
            generated_digits(3000, rng.stream("test"))};
  }
  const bool fashion = name == "fashion";
  Path folder = data_folder / (fashion ? "fashion" : "mnist");
  if (fashion && !std::filesystem::exists(folder)) folder = "/usr/share/datasets/fashion-mnist";
  const std::string remedy =
      fashion ? "install Debian's dataset-fashion-mnist, or put its files in fashion/ under --data"
              : "run './run data' (or blindfold-data), or pass --data DIR";
  return {fashion ? "fashion" : "mnist", read_part(folder, "train", remedy),
          read_part(folder, "t10k", remedy)};
}

}  // namespace io
