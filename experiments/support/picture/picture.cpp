#include "support/picture/picture.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace io {

using std::size_t;

template <class Level>
static Tensor on_white_paper(const Picture& picture, Level level) {
  Tensor x = Tensor::from_shape({1, 1, size_t(picture.height), size_t(picture.width)});
  for (size_t i = 0; i < x.size(); ++i) {
    const std::uint16_t* pixel = &picture.samples[i * picture.channels];
    const double opacity = picture.has_alpha() ? pixel[picture.channels - 1] / Picture::white : 1;
    x.flat(i) = 1 + 2 * opacity * (level(pixel) / Picture::white - 1);
  }
  return x;
}

Tensor Picture::channel(int colour) const {
  return on_white_paper(*this, [=](const std::uint16_t* pixel) { return pixel[colour]; });
}

// The weights of ITU-R BT.601.
Tensor Picture::brightness() const {
  if (colours() == 1) return channel(0);
  return on_white_paper(
      *this, [](const std::uint16_t* p) { return 0.299 * p[0] + 0.587 * p[1] + 0.114 * p[2]; });
}

void Picture::set_channel(int colour, const Tensor& values, Mask mask) {
  for (size_t i = 0; i < values.size(); ++i) {
    if (mask[i] == 0) continue;
    samples[i * channels + colour] =
        std::lround(std::clamp((values.flat(i) + 1) / 2.0, 0.0, 1.0) * white);
  }
}

void Picture::make_opaque(Mask mask) {
  for (size_t i = 0; has_alpha() && i < mask.size(); ++i) {
    if (mask[i] != 0) samples[(i + 1) * channels - 1] = white;
  }
}

bool Picture::opaque() const {
  for (size_t i = channels - 1; has_alpha() && i < samples.size(); i += channels) {
    if (samples[i] != white) return false;
  }
  return true;
}

void Picture::clear_unseen_colours() {
  for (size_t i = 0; has_alpha() && i < samples.size(); i += channels) {
    if (samples[i + colours()] == 0) std::fill_n(&samples[i], colours(), 0);
  }
}

template <class Visit>
static void for_each_level(Picture& picture, Visit visit) {
  for (size_t i = 0; i < picture.samples.size(); i += picture.channels)
    for (int colour = 0; colour < picture.colours(); ++colour) visit(picture.samples[i + colour]);
}

void Picture::stretch() {
  if (!sixteen_bit) return;
  int darkest = white, lightest = 0;
  for_each_level(*this, [&](int level) {
    darkest = std::min(darkest, level);
    lightest = std::max(lightest, level);
  });
  // A whole number of bits, so that 12-bit levels become what 8-bit ones would be.
  const int used = std::max<int>(std::bit_ceil(unsigned(lightest - darkest + 1)), 256) - 1;
  if (used > white / 4) return;
  span = used;
  lowest = lightest <= span ? 0 : std::min<int>(darkest, white - span);
  for_each_level(
      *this, [&](std::uint16_t& level) { level = std::lround((level - lowest) * white / span); });
}

void Picture::squeeze() {
  if (span == white) return;
  for_each_level(*this,
                 [&](std::uint16_t& level) { level = lowest + std::lround(level / white * span); });
  lowest = 0;
  span = white;
}

}  // namespace io
