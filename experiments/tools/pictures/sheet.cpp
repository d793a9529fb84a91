#include "tools/pictures/sheet.hpp"

#include <cmath>

#include "support/drawing/font.hpp"
#include "tools/pictures/conversion.hpp"

namespace anonymize {

using namespace images;

static Colour shrunk(const Colour& picture, double scale) {
  const auto plane = [&](const Gray& whole) {
    return photos::resized(whole, std::max<int>(std::lround(scale * whole.height), 1),
                           std::max<int>(std::lround(scale * whole.width), 1));
  };
  return {plane(picture.planes[0]), plane(picture.planes[1]), plane(picture.planes[2])};
}

Tile::Tile(const Colour& picture, std::string caption)
    : scale_(double(side) / std::max({picture.frame().height, picture.frame().width, side})),
      picture_(shrunk(picture, scale_)),
      caption_(std::move(caption)) {}

void Tile::outline(const TurnedBoxes& boxes, const Ink& ink) {
  constexpr int thick = 2;
  Gray border(picture_.frame().height, picture_.frame().width);
  for (const TurnedBox& box : boxes) paint(border, box.scaled(scale_).grown(thick, thick), 255);
  for (const TurnedBox& box : boxes) paint(border, box.scaled(scale_), 0);
  Label{border, 0, 0, ink}.stamp(picture_);
}

std::string sheet_of(const std::vector<Tile>& tiles, int columns) {
  constexpr int gap = 8, caption_height = 22;
  const photos::Font font;
  int height = 0, width = 0;
  for (const Tile& tile : tiles) {
    height = std::max(height, tile.picture_.frame().height);
    width = std::max({width, tile.picture_.frame().width, Tile::side / 2});
  }
  const int down = caption_height + height + gap, across = width + gap, count = tiles.size();
  Colour sheet(Gray(gap + (count + columns - 1) / columns * down, gap + columns * across, 255));
  for (int i = 0; i < count; ++i) {
    const int top = gap + i / columns * down, left = gap + i % columns * across;
    const Gray whole = font.draw(tiles[i].caption_, 14);
    const Gray caption = whole.crop(overlap(whole.frame(), {0, 0, caption_height, width}));
    Label{caption, top + 3, left, {0, 0, 0}}.stamp(sheet);
    sheet.paste(tiles[i].picture_, top + caption_height, left);
  }
  return io::to_png(photos::as_picture(sheet));
}

}  // namespace anonymize
