#include "image_data/font.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "data/errors.hpp"
#include "data/limits.hpp"

namespace io {
namespace {

using images::Box;
using images::Gray;

Path system_font() {
  for (const char* folder : {"/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts"}) {
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, unreadable)) {
      if (entry.path().filename() == "DejaVuSans-Bold.ttf") return entry.path();
    }
  }
  fail("the font DejaVu Sans Bold is missing; install fonts-dejavu-core, or pass --font FILE");
}

// stb_truetype trusts its input, so at least every table must lie inside the file.
bool tables_fit(std::string_view bytes) {
  const auto number = [&](std::size_t at, std::size_t length) {
    std::size_t value = 0;
    for (const unsigned char byte : bytes.substr(at, length)) value = value << 8 | byte;
    return value;
  };
  if (bytes.size() < 12 || bytes.size() < 12 + 16 * number(4, 2)) return false;
  for (std::size_t table = 12; table < 12 + 16 * number(4, 2); table += 16) {
    if (number(table + 8, 4) + number(table + 12, 4) > bytes.size()) return false;
  }
  return true;
}

bool open(stbtt_fontinfo& info, const std::string& bytes) {
  const auto* start = reinterpret_cast<const unsigned char*>(bytes.data());
  return tables_fit(bytes) && stbtt_GetFontOffsetForIndex(start, 0) == 0 &&
         stbtt_InitFont(&info, start, 0) != 0;
}

}  // namespace

Font::Font(const Path& path)
    : bytes_(read_file(path.empty() ? system_font() : path, limits::picture_bytes)) {
  stbtt_fontinfo info;
  if (!open(info, bytes_)) fail("{} is not a whole TrueType font; name a .ttf file", path.string());
}

Gray Font::draw(std::string_view text, double em_pixels) const {
  stbtt_fontinfo info;
  open(info, bytes_);
  const float scale = stbtt_ScaleForMappingEmToPixels(&info, em_pixels);
  std::vector<Box> places;
  Box ink;
  int pen = 0;
  for (const char letter : text) {
    int left = 0, top = 0, right = 0, bottom = 0, advance = 0;
    stbtt_GetCodepointBitmapBox(&info, letter, scale, scale, &left, &top, &right, &bottom);
    stbtt_GetCodepointHMetrics(&info, letter, &advance, nullptr);
    places.push_back({top, pen + left, bottom - top, right - left});
    ink = enclosing(ink, places.back());
    pen += std::lround(advance * scale);
  }
  if (ink.height == 0) fail("the font has no Latin letters; pass another with --font");

  Gray canvas(ink.height, ink.width);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const Box& place = places[i];
    Gray glyph(place.height, place.width);
    stbtt_MakeCodepointBitmap(&info, glyph.pixels.data(), place.width, place.height, place.width,
                              scale, scale, text[i]);
    for (int y = 0; y < place.height; ++y) {
      for (int x = 0; x < place.width; ++x) {
        std::uint8_t& pixel = canvas.at(place.top - ink.top + y, place.left - ink.left + x);
        pixel = std::max(pixel, glyph.at(y, x));
      }
    }
  }
  return canvas;
}

images::Album surname_stencils(const Font& font) {
  std::istringstream surnames(
      "Smith Johnson Williams Brown Jones Garcia Miller Davis Rodriguez Martinez Hernandez Lopez "
      "Gonzalez Wilson Anderson Thomas Taylor Moore Jackson Martin Lee Perez Thompson White Harris "
      "Sanchez Clark Ramirez Lewis Robinson Walker Young Allen King Wright Scott Torres Nguyen "
      "Hill "
      "Flores Green Adams Nelson Baker Hall Rivera Campbell Mitchell Carter Roberts Gomez Phillips "
      "Evans Turner Diaz Parker Cruz Edwards Collins Reyes Stewart Morris Morales Murphy Cook "
      "Rogers "
      "Gutierrez Ortiz Morgan Cooper Peterson Bailey Reed Kelly Howard Ramos Kim Cox Ward Watson");
  images::Album stencils;
  for (std::string name; surnames >> name;) {
    Gray stencil = font.draw(name, 12);
    Box ink;
    for (int y = 0; y < stencil.height; ++y) {
      for (int x = 0; x < stencil.width; ++x) {
        stencil.at(y, x) = stencil.at(y, x) >= 128 ? 255 : 0;
        if (stencil.at(y, x) != 0) ink = enclosing(ink, {y, x, 1, 1});
      }
    }
    if (ink.height == 0)
      fail("the font is too thin to show at 12 pixels; pass another with --font");
    stencils.push_back(stencil.crop(ink));
  }
  return stencils;
}

}  // namespace io
