// Small gray pictures side by side, as a figure.
#pragma once

#include "support/drawing/font.hpp"

namespace photos {

constexpr std::size_t sheet_columns = 6;  // As many as fit across a page.
images::Pictures first(std::size_t count, const images::Pictures& pictures);

struct SheetRow {
  std::string caption;  // Above the row; may be empty.
  images::Pictures pictures;
};

// A grid of pictures of one size, doubled, as one PNG. Without a font there are no captions.
std::string contact_sheet(const std::vector<SheetRow>& rows, const Font* font);

}  // namespace photos
