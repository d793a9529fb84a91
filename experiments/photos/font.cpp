#include "photos/font.hpp"

#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>

#include <algorithm>
#include <cmath>

#include "support/io/bytes.hpp"
#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "support/io/text.hpp"

namespace photos {
namespace {

using images::Box;
using images::Gray;

// stb_truetype trusts its input, so at least every table must lie inside the file.
bool tables_fit(std::string_view bytes, std::size_t start) {
  const std::size_t directory_end = start + 12 + 16 * io::number_at(bytes, start + 4, 2);
  if (bytes.size() < directory_end) return false;
  for (std::size_t entry = start + 12; entry < directory_end; entry += 16) {
    if (io::number_at(bytes, entry + 8, 4) + io::number_at(bytes, entry + 12, 4) > bytes.size()) {
      return false;
    }
  }
  return true;
}

bool open(stbtt_fontinfo& info, const std::string& bytes) {
  constexpr std::size_t longest_header = 16;
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  const int start = bytes.size() < longest_header ? -1 : stbtt_GetFontOffsetForIndex(data, 0);
  return start >= 0 && tables_fit(bytes, start) && stbtt_InitFont(&info, data, start) != 0;
}

}  // namespace

io::Path system_font(const std::string& name) {
  const std::unique_ptr<FcConfig, void (*)(FcConfig*)> fonts(FcInitLoadConfigAndFonts(),
                                                             FcConfigDestroy);
  const std::string query = ":postscriptname=" + name;
  const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>(query.c_str())), FcPatternDestroy);
  const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> found(
      FcFontList(fonts.get(), wanted.get(), nullptr), FcFontSetDestroy);
  FcChar8* file = nullptr;
  if (!found || found->nfont == 0 ||
      FcPatternGetString(found->fonts[0], FC_FILE, 0, &file) != FcResultMatch) {
    io::fail("the font {} is missing; install the DejaVu fonts (fonts-dejavu-core)", name);
  }
  return reinterpret_cast<const char*>(file);
}

Font::Font(const io::Path& path)
    : bytes_(io::read_file(path.empty() ? system_font("DejaVuSans-Bold") : path,
                           io::limits::picture_bytes)) {
  stbtt_fontinfo info;
  if (!open(info, bytes_)) {
    io::fail("{} is not a whole TrueType font; name a .ttf, .otf or .ttc file", path.string());
  }
}

Gray Font::draw(std::u32string_view text, double em_pixels, Spread spread) const {
  stbtt_fontinfo info;
  open(info, bytes_);
  const float down = stbtt_ScaleForMappingEmToPixels(&info, em_pixels);
  const float across = down * spread.stretch;
  std::vector<Box> places;
  Box ink;
  int pen = 0;
  for (const char32_t letter : text) {
    int left = 0, top = 0, right = 0, bottom = 0, advance = 0;
    stbtt_GetCodepointBitmapBox(&info, letter, across, down, &left, &top, &right, &bottom);
    stbtt_GetCodepointHMetrics(&info, letter, &advance, nullptr);
    places.push_back({top, pen + left, bottom - top, right - left});
    ink = enclosing(ink, places.back());
    pen += std::lround(advance * across + spread.spacing * em_pixels);
  }

  Gray canvas(ink.height, ink.width);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const Box& place = places[i];
    Gray glyph(place.height, place.width);
    stbtt_MakeCodepointBitmap(&info, glyph.pixels.data(), place.width, place.height, place.width,
                              across, down, text[i]);
    for (int y = 0; y < place.height; ++y) {
      for (int x = 0; x < place.width; ++x) {
        std::uint8_t& pixel = canvas.at(place.top - ink.top + y, place.left - ink.left + x);
        pixel = std::max(pixel, glyph.at(y, x));
      }
    }
  }
  return canvas;
}

Gray Font::draw(std::string_view text, double em_pixels) const {
  return draw(io::code_points(text), em_pixels);
}

std::u32string Font::letters() const {
  constexpr char32_t past_living_scripts = 0x20000;
  stbtt_fontinfo info;
  open(info, bytes_);
  std::u32string found;
  for (char32_t c = U'0'; c < past_living_scripts; ++c) {
    if (io::is_letter_or_digit(c) && stbtt_FindGlyphIndex(&info, c) != 0) found.push_back(c);
  }
  return found;
}

}  // namespace photos
