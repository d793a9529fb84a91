#include "support/report/markup.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <map>

#include "support/io/text.hpp"

namespace report {

std::string escaped(std::string_view text) {
  static const std::map<char, std::string> entities{
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
  std::string safe;
  for (const char c : io::printable(text)) {
    safe += entities.contains(c) ? entities.at(c) : std::string(1, c);
  }
  return safe;
}

std::string png_address(std::string_view png) {
  // Four digits for every three bytes begun, and a closing zero.
  std::string digits(4 * ((png.size() + 2) / 3) + 1, '\0');
  digits.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(digits.data()),
                                reinterpret_cast<const unsigned char*>(png.data()), png.size()));
  return "data:image/png;base64," + digits;
}

std::string svg_text(double x, double y, const char* anchor, std::string_view text,
                     const char* attributes) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'{}>{}</text>\n", x, y, anchor,
                     attributes, escaped(text));
}

std::string svg_document(double width, double height, const std::string& stamp,
                         const std::string& body) {
  const double margin = stamp.empty() ? 0 : 22;
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} {1}' width='{0}' height='{1}' "
      "font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#222'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{2}<g transform='translate(0 "
      "{3})'>\n{4}</g>\n</svg>\n",
      width, height + margin,
      stamp.empty() ? "" : svg_text(6, 17, "start", stamp, " fill='#b00020' font-weight='bold'"),
      margin, body);
}

std::string gallery_svg(const std::vector<Tile>& tiles, std::size_t columns,
                        const std::string& stamp) {
  constexpr std::size_t side = 84, across = side + 12, down = side + 62;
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
