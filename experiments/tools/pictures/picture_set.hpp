// What `anonymize fit` keeps in memory of one folder, however many pictures it has.
#pragma once

#include "beyond/text_detector/colour.hpp"
#include "support/cli/run.hpp"

namespace anonymize {

struct MemoryBudget {
  std::size_t gray_pixels = 0;    // Pictures are kept whole if they fit, and as crops if not.
  std::size_t colour_pieces = 0;  // Squares from every scale, for the text detector.
  bool validation = false;        // Whether a second tenth is kept out of training.
};

struct PictureSet {
  images::Pictures gray, gray_held_out;  // The second has one piece of each picture, up to 100.
  images::Scenes colour;
  std::vector<io::Path> validation, held_out;  // Every tenth picture is held out.
  std::size_t pictures, bad_files;
};

PictureSet read_picture_set(cli::Run& run, const std::string& path, const MemoryBudget& budget);

// Up to `most` of the files, at even steps through the list.
std::vector<io::Path> spread_over(const std::vector<io::Path>& files, std::size_t most);

// Upright, with its levels stretched, as `apply` will see it.
images::Colour read_colour(const io::Path& file);

}  // namespace anonymize
