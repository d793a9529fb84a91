// Turning text into stencils.
#pragma once

#include "methods/images/gray.hpp"
#include "support/io/files.hpp"

namespace photos {

// One of the DejaVu faces, by its PostScript name, from the system's fonts.
io::Path system_font(const std::string& name);

struct Tracking {
  double stretch = 1;  // Of each letter's width.
  double spacing = 0;  // More room after each letter, in ems.
};

class Font {
 public:
  // With no path, DejaVu Sans Bold. Of a collection of fonts, the first.
  explicit Font(const io::Path& path = {});
  // How much of each pixel the text covers, from 0 to 255, trimmed to its ink. It may have none.
  images::Gray draw(std::u32string_view text, double em_pixels, Tracking tracking = {}) const;
  images::Gray draw(std::string_view text, double em_pixels) const;
  // The letters and digits that it has, of any script, in Unicode's order.
  std::u32string letters() const;

 private:
  struct Face;
  std::shared_ptr<Face> face_;
};

}  // namespace photos
