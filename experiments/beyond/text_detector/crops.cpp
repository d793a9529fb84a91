#include "beyond/text_detector/crops.hpp"

#include <algorithm>

namespace images {

// Corners lie on the grid of patches, so a crop has the same patches as its picture.
static Gray crop_near(const Gray& picture, int top, int left) {
  const auto corner = [](int wanted, int room) {
    return std::clamp(wanted, 0, std::max(room, 0)) / patch_side * patch_side;
  };
  return picture.crop({corner(top, picture.height - face_height),
                       corner(left, picture.width - face_width), face_height, face_width});
}

static std::size_t crops_warranted(const Gray& picture, std::size_t most) {
  return std::clamp<std::size_t>(picture.pixels.size() / face_height / face_width, 1, most);
}

static Gray random_crop(const Gray& picture, Rng& rng) {
  const int top = rng.below(std::max(picture.height - face_height, 0) + 1);
  return crop_near(picture, top, rng.below(std::max(picture.width - face_width, 0) + 1));
}

Pictures random_crops(const Pictures& pictures, std::size_t most, Rng rng) {
  Pictures crops;
  for (const Gray& picture : pictures) {
    for (std::size_t i = 0; i < crops_warranted(picture, most); ++i) {
      crops.push_back(random_crop(picture, rng));
    }
  }
  return crops;
}

Pictures crops_round_text(const Pictures& pictures, const PatchClassifier& classifier,
                          std::size_t most, Rng rng) {
  Pictures crops;
  for (const Gray& picture : pictures) {
    const Cells cells = classifier.flag(as_tensor({picture}));
    for (std::size_t i = 0; i < crops_warranted(picture, most); ++i) {
      if (cells.empty()) {
        crops.push_back(random_crop(picture, rng));
        continue;
      }
      const Box text = cells[rng.below(cells.size())].box();
      // The text lands anywhere in the crop, with room for a name to run on round this patch.
      const int above = rng.uniform(10, face_height - 15);
      const int before = rng.uniform(20, face_width - 25);
      crops.push_back(crop_near(picture, text.top - above, text.left - before));
    }
  }
  return crops;
}

}  // namespace images
