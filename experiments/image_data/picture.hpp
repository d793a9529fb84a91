// Users' pictures, upright and at their full size, depth and colour.
#pragma once

#include "data/files.hpp"
#include "images/gray.hpp"

namespace io {

using autodiff::Tensor;

struct Picture {
  static constexpr double white = 65535;

  int colours() const { return channels < 3 ? 1 : 3; }
  bool has_alpha() const { return channels % 2 == 0; }
  // As it looks on white paper, shaped (1, 1, height, width), from −1 to 1.
  Tensor channel(int colour) const;
  Tensor brightness() const;
  void set_channel(int colour, const Tensor& values, const images::Gray& mask);
  // Writing can hide in the alpha channel too.
  void make_opaque(const images::Gray& mask);

  int height = 0, width = 0;
  int channels = 1;  // Gray, gray and alpha, RGB, or RGB and alpha.
  bool sixteen_bit = false;
  std::vector<std::uint16_t> samples{};  // Interleaved, and from 0 to 65535 at either depth.
};

Picture decode_picture(std::string_view bytes, const std::string& name);
Picture read_picture(const Path& path);

// Pixels and nothing else: no date, place, camera or thumbnail.
std::string to_png(const Picture& picture);
std::string to_png(const images::Gray& gray);

}  // namespace io
