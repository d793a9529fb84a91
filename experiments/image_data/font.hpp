// Text as pixels, from a TrueType font.
#pragma once

#include "data/files.hpp"
#include "images/gray.hpp"

namespace io {

class Font {
 public:
  // With no path, DejaVu Sans Bold from the system's fonts.
  explicit Font(const Path& path = {});
  // How much of each pixel the ASCII text covers, from 0 to 255, trimmed to its ink.
  images::Gray draw(std::string_view text, double em_pixels) const;

 private:
  std::string bytes_;
};

}  // namespace io
