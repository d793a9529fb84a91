#include "report/gallery.hpp"

#include <fmt/format.h>

#include "report/markup.hpp"

namespace report {

std::string gallery_svg(const std::vector<Tile>& tiles, const std::string& stamp) {
  constexpr std::size_t columns = 8, side = 84, across = side + 12, down = side + 62;
  std::string body;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const std::size_t x = 6 + across * (i % columns), y = 6 + down * (i / columns);
    body += fmt::format("<image x='{}' y='{}' width='{}' height='{}' href='{}'/>\n", x, y, side,
                        side, png_address(tiles[i].png));
    for (std::size_t line = 0; line < tiles[i].lines.size(); ++line) {
      body += svg_text(x + side / 2.0, y + side + 16 + 15 * line, "middle", tiles[i].lines[line]);
    }
  }
  const std::size_t rows = (tiles.size() + columns - 1) / columns;
  return svg_document(across * columns, down * rows, stamp, body);
}

}  // namespace report
