#include "tools/pictures/lettering.hpp"

#include <algorithm>
#include <cmath>

#include "beyond/text_detector/turned.hpp"
#include "support/io/errors.hpp"

namespace anonymize {
namespace {

using images::Gray;
using nn::Rng;
using std::size_t;

Typefaces installed(const std::vector<std::string>& names) {
  Typefaces typefaces;
  for (const std::string& name : names) typefaces.emplace_back(photos::system_font(name), false);
  return typefaces;
}

// Each row moves sideways by `slope` pixels more than the one below, as in italics.
Gray slanted(const Gray& upright, double slope) {
  Gray leaning(upright.height, upright.width + 1 + int(slope * upright.height));
  for (int y = 0; y < upright.height; ++y) {
    const double shift = slope * (upright.height - 1 - y);
    const int whole = int(shift);
    for (int x = 0; x < upright.width; ++x) {
      const int passed_on = (shift - whole) * upright.at(y, x);
      leaning.at(y, x + whole) += upright.at(y, x) - passed_on;
      leaning.at(y, x + whole + 1) += passed_on;
    }
  }
  return leaning;
}

// Each stroke loses `by` pixels from one side.
Gray thinned(Gray line, int by) {
  const Gray below = line.crop({by, 0, line.height, line.width});
  const Gray beside = line.crop({0, by, line.height, line.width});
  for (size_t i = 0; i < line.pixels.size(); ++i) {
    line.pixels[i] = std::min({line.pixels[i], below.pixels[i], beside.pixels[i]});
  }
  return line;
}

Gray bent_line(const Typeface& typeface, Rng& rng) {
  // Most lines are small, since those are the hardest. Larger text is met in a halved picture.
  constexpr double least_em = 8, most_em = 46;
  const double em = least_em * std::pow(most_em / least_em, std::pow(rng.uniform(), 1.4));
  const double stretch = rng.below(10) == 0 ? rng.uniform(1.1, 1.7) : rng.uniform(0.7, 1.1);
  const photos::Tracking tracking{stretch, 0.25 * std::pow(rng.uniform(), 3)};
  // Hairlines are made at four times the size, where a stroke has pixels to lose.
  const bool light = rng.uniform() < 0.4;
  const double drawn_em = light ? 4 * em : em;
  const std::u32string text =
      rng.below(6) == 0 ? typeface.initials(rng) : typeface.random_text(rng);
  // A sideways view shows stacked letters as a line, with each letter on its side.
  Gray line = rng.below(12) == 0
                  ? turned(typeface.stacked(text, drawn_em, rng.uniform(0.1, 0.5)), 90)
                  : typeface.font.draw(text, drawn_em, tracking);
  if (light) line = halved(halved(thinned(line, std::lround(4 * em * rng.uniform(0.02, 0.05)))));
  if (rng.below(3) == 0) line = slanted(line, rng.uniform(0.1, 0.3));
  // A power above 1 fades the strokes' edges, and one below darkens them. Scanners' are hard.
  const double power = std::exp(rng.uniform(-0.5, 0.7));
  const bool hard_edged = rng.below(12) == 0;
  std::array<std::uint8_t, 256> reshaped{};
  for (int cover = 0; cover < 256; ++cover) {
    reshaped[cover] = hard_edged ? 255 * (cover > 100) : 255 * std::pow(cover / 255.0, power);
  }
  for (std::uint8_t& cover : line.pixels) cover = reshaped[cover];
  return line;
}

}  // namespace

Typeface::Typeface(const io::Path& file, bool all_scripts)
    : name(file.filename().string()), font(file), others(font.letters()) {
  if (others.empty()) io::fail("{} has no letters; pass another --font", file.string());
  has_latin = others.find(U'a') != std::u32string::npos;
  if (has_latin) std::erase_if(others, [&](char32_t c) { return c < 128 || !all_scripts; });
}

std::u32string Typeface::random_text(Rng& rng) const {
  static const std::vector<std::u32string_view> latin{U"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                                      U"abcdefghijklmnopqrstuvwxyzaeiou",
                                                      U"0123456789", U"01234567890123456789-/:.#,"};
  std::u32string_view script;
  if (!has_latin || (!others.empty() && rng.below(2) == 0)) {
    // A script's letters are neighbours in Unicode.
    constexpr size_t neighbours = 32;
    script = std::u32string_view(others).substr(rng.below(others.size()), neighbours);
  }
  std::u32string text;
  for (size_t words = 1 + rng.below(3); words > 0; --words) {
    const std::u32string_view letters = script.empty() ? latin[rng.below(latin.size())] : script;
    if (letters == latin[1] && rng.below(2) == 0) text += latin[0][rng.below(latin[0].size())];
    for (size_t left = 2 + rng.below(7); left > 0; --left)
      text += letters[rng.below(letters.size())];
    if (words > 1) text += U' ';
  }
  return text;
}

std::u32string Typeface::initials(Rng& rng) const {
  const std::u32string_view letters =
      has_latin ? U"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" : std::u32string_view(others);
  std::u32string text(2 + rng.below(2), U' ');
  for (char32_t& letter : text) letter = letters[rng.below(letters.size())];
  return text;
}

Gray Typeface::stacked(std::u32string_view text, double em, double gap) const {
  const int between = std::lround(gap * em);
  images::Pictures letters;
  int height = 0, width = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    letters.push_back(font.draw(text.substr(i, 1), em));
    height += letters.back().height + (i > 0 ? between : 0);
    width = std::max(width, letters.back().width);
  }
  Gray column(height, width);
  int top = 0;
  for (const Gray& letter : letters) {
    column.paste(letter, top, (width - letter.width) / 2);
    top += letter.height + between;
  }
  return column;
}

Typefaces training_typefaces() {
  return installed({"DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "DejaVuSerif-Bold"});
}

Typefaces held_out_typefaces() { return installed({"DejaVuSansMono", "DejaVuSansMono-Bold"}); }

images::Pictures training_stencils(const Typefaces& typefaces, size_t count, Rng rng) {
  images::Pictures stencils;
  for (size_t i = 0; i < count; ++i)
    stencils.push_back(bent_line(typefaces[i % typefaces.size()], rng));
  return stencils;
}

}  // namespace anonymize
