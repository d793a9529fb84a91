// Small pictures in a grid, as one PNG.
#pragma once

#include "image_data/font.hpp"

namespace commands {

struct SheetRow {
  std::string caption;  // Above the row; may be empty.
  images::Album pictures;
};

// Pictures are doubled in size. Without a font there are no captions.
std::string contact_sheet(const std::vector<SheetRow>& rows, const io::Font* font);

}  // namespace commands
