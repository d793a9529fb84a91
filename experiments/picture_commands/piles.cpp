#include "picture_commands/piles.hpp"

#include "images/crops.hpp"
#include "picture_commands/folders.hpp"

namespace commands {

using namespace images;
using std::size_t;

Album Pile::first_held_out(size_t most) const {
  Album pieces;
  for (size_t i = 0; i < std::min(most, held_out.size()); ++i) pieces.push_back(held_out[i][0]);
  return pieces;
}

Pile read_pile(cli::Run& run, const std::string& path) {
  constexpr size_t crop_area = size_t{face_height} * face_width;
  constexpr size_t most_pixels = 300'000'000;
  Folder folder =
      read_folder(run, path, 10, [&](const io::Picture& picture, size_t i, size_t files) {
        const Album whole{as_gray(picture.brightness())};
        const size_t share = std::max(most_pixels / files, crop_area);
        return whole[0].pixels.size() <= share
                   ? whole
                   : random_crops(whole, share / crop_area, run.rng().stream("keep", i));
      });
  Pile pile{{}, {}, folder.pictures.size(), folder.bad_files};
  for (size_t i = 0; i < folder.pictures.size(); ++i) {
    Album& pieces = folder.pictures[i];
    if (i % 10 == 9) {
      pile.held_out.push_back(std::move(pieces));
    } else {
      std::ranges::move(pieces, std::back_inserter(pile.train));
    }
  }
  return pile;
}

}  // namespace commands
