#include "image_data/font.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <cmath>

#include "data/errors.hpp"
#include "data/limits.hpp"
#include "image_data/bytes.hpp"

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
  const std::size_t directory_end = 12 + 16 * number_at(bytes, 4, 2);
  if (bytes.size() < directory_end) return false;
  for (std::size_t entry = 12; entry < directory_end; entry += 16) {
    if (number_at(bytes, entry + 8, 4) + number_at(bytes, entry + 12, 4) > bytes.size()) {
      return false;
    }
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

}  // namespace io
