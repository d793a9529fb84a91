// Users' pictures, upright and at their full size, depth and colour.
#pragma once

#include <span>

#include "autodiff/tensor.hpp"
#include "support/io/files.hpp"

namespace io {

using autodiff::Tensor;
using Mask = std::span<const std::uint8_t>;  // One for each pixel; 0 leaves it alone.

struct Picture {
  static constexpr double white = 65535;

  int colours() const { return channels < 3 ? 1 : 3; }
  bool has_alpha() const { return channels % 2 == 0; }
  // As it looks on white paper, shaped (1, 1, height, width), from −1 to 1.
  Tensor channel(int colour) const;
  Tensor brightness() const;
  void set_channel(int colour, const Tensor& values, Mask mask);
  // Writing can hide in the alpha channel too.
  void make_opaque(Mask mask);
  bool opaque() const;
  // No viewer shows the colour of a wholly transparent pixel, so nobody would notice a name there.
  void clear_unseen_colours();

  // A scanner's 12 bits in a 16-bit file look all black. stretch() spreads such a picture's levels
  // from black to white, and squeeze() puts every unchanged one back exactly.
  void stretch();
  void squeeze();

  int height = 0, width = 0;
  int channels = 1;  // Gray, gray and alpha, RGB, or RGB and alpha.
  bool sixteen_bit = false;
  std::vector<std::uint16_t> samples{};  // Interleaved, and from 0 to 65535 at either depth.
  int lowest = 0, span = white;          // The file's levels that black and white now stand for.
};

Picture decode_picture(std::string_view bytes, const std::string& name);
Picture read_picture(const Path& path);

// Pixels and nothing else: no date, place, camera or thumbnail.
std::string to_png(const Picture& picture);
// One of a batch of gray pictures, shaped (pictures, 1, height, width), from −1 to 1.
std::string to_png(const Tensor& x, std::size_t picture = 0);

}  // namespace io
