#include "support/drawing/font.hpp"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "support/io/text.hpp"

namespace photos {

using images::Box;
using images::Gray;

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

struct Font::Face {
  explicit Face(const io::Path& file)
      : path(file), bytes(io::read_file(file, io::limits::picture_bytes)) {}
  ~Face() { FT_Done_FreeType(library); }  // This closes the face too.

  void require(bool sound) const {
    if (sound) return;
    io::fail("{} is not a whole TrueType font; name a .ttf, .otf or .ttc file", path.string());
  }

  io::Path path;
  std::string bytes;  // FreeType reads these for as long as the face is open.
  FT_Library library = nullptr;
  FT_Face handle = nullptr;
  std::mutex in_use;  // A face holds one size and one glyph at a time.
};

// FreeType forgives a file that is cut off among its widths, and would pile those letters up.
static bool has_all_widths(FT_Face face) {
  constexpr FT_ULong bytes_each = 4;
  const auto* header = static_cast<const TT_HoriHeader*>(FT_Get_Sfnt_Table(face, FT_SFNT_HHEA));
  FT_ULong length = 0;
  FT_Load_Sfnt_Table(face, TTAG_hmtx, 0, nullptr, &length);
  return header != nullptr && length >= bytes_each * header->number_Of_HMetrics;
}

Font::Font(const io::Path& path)
    : face_(std::make_shared<Face>(path.empty() ? system_font("DejaVuSans-Bold") : path)) {
  if (FT_Init_FreeType(&face_->library) != 0) throw std::bad_alloc();
  const auto* data = reinterpret_cast<const FT_Byte*>(face_->bytes.data());
  face_->require(FT_New_Memory_Face(face_->library, data, face_->bytes.size(), 0, &face_->handle) ==
                 0);
  face_->require(FT_IS_SCALABLE(face_->handle) && face_->handle->charmap != nullptr);
  face_->require(has_all_widths(face_->handle));
}

static Gray coverage_of(const FT_Bitmap& bitmap) {
  Gray gray(bitmap.rows, bitmap.width);
  for (int y = 0; y < gray.height; ++y) {
    std::copy_n(bitmap.buffer + y * bitmap.pitch, gray.width, gray.pixels.begin() + y * gray.width);
  }
  return gray;
}

Gray Font::draw(std::u32string_view text, double em_pixels, Tracking tracking) const {
  // FreeType counts in fixed point. At its default resolution, a point is a pixel.
  constexpr double size_unit = 64, advance_unit = 65536;
  // Hinting would snap strokes to whole pixels, which text in a photograph never does.
  constexpr int plain_outline = FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP;
  const long down = std::lround(size_unit * em_pixels);
  const long across = std::lround(size_unit * em_pixels * tracking.stretch);
  const std::lock_guard lock(face_->in_use);
  face_->require(FT_Set_Char_Size(face_->handle, across, down, 0, 0) == 0);

  images::Pictures glyphs;
  std::vector<Box> places;
  Box ink;
  int pen = 0;
  for (const char32_t letter : text) {
    face_->require(FT_Load_Char(face_->handle, letter, plain_outline) == 0);
    const FT_GlyphSlotRec& slot = *face_->handle->glyph;
    const Gray& glyph = glyphs.emplace_back(coverage_of(slot.bitmap));
    places.push_back({-slot.bitmap_top, pen + slot.bitmap_left, glyph.height, glyph.width});
    ink = enclosing(ink, places.back());
    pen += std::lround(slot.linearHoriAdvance / advance_unit + tracking.spacing * em_pixels);
  }

  Gray canvas(ink.height, ink.width);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const Box& place = places[i];
    for (int y = 0; y < place.height; ++y) {
      for (int x = 0; x < place.width; ++x) {
        std::uint8_t& pixel = canvas.at(place.top - ink.top + y, place.left - ink.left + x);
        pixel = std::max(pixel, glyphs[i].at(y, x));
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
  const std::lock_guard lock(face_->in_use);
  std::u32string found;
  for (char32_t c = U'0'; c < past_living_scripts; ++c) {
    if (io::is_letter_or_digit(c) && FT_Get_Char_Index(face_->handle, c) != 0) found.push_back(c);
  }
  return found;
}

}  // namespace photos
