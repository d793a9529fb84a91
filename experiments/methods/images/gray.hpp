// Gray pictures. They are kept in 8 bits, and networks see them as numbers from −1 to 1.
#pragma once

#include <cstdint>

#include "methods/game/alternation.hpp"

namespace images {

using game::Alternation;
using game::finite;
using game::Indices;
using game::Loss;
using game::NextLoss;
using game::Parameters;
using game::Player;
using game::Real;
using game::Rng;
using game::Tape;
using game::Tensor;
using game::Terms;
using game::Tick;
using game::Var;
using game::warm_then_cool;

struct Box {
  int bottom() const { return top + height; }
  int right() const { return left + width; }
  std::size_t area() const { return std::size_t(height) * width; }
  Box grown(int rows, int columns) const {
    return {top - rows, left - columns, height + 2 * rows, width + 2 * columns};
  }
  Box scaled(int by) const { return {top * by, left * by, height * by, width * by}; }
  int top = 0, left = 0, height = 0, width = 0;
};
Box enclosing(const Box& a, const Box& b);  // An empty box encloses nothing.
Box overlap(const Box& a, const Box& b);

struct Gray {
  Gray(int rows, int columns, std::uint8_t level = 0);
  std::uint8_t& at(int y, int x) { return pixels[std::size_t(y) * width + x]; }
  std::uint8_t at(int y, int x) const { return pixels[std::size_t(y) * width + x]; }
  Box frame() const { return {0, 0, height, width}; }
  // Past an edge, the edge repeats.
  Gray crop(const Box& box) const;
  void fill(const Box& box, std::uint8_t level);
  void paste(const Gray& part, int top, int left);

  int height, width;
  std::vector<std::uint8_t> pixels;
};
using Pictures = std::vector<Gray>;

// Of the box's pixels that are in the picture, the share where the mask is not 0.
double share_masked(const Box& box, const Gray& mask);

// The size of the paper's faces, and of the crops that every network here trains on.
constexpr int face_height = 100, face_width = 80;

// Pictures of one size become (pictures, 1, height, width).
Tensor as_tensor(const Pictures& pictures);
Gray as_gray(const Tensor& x, std::size_t picture = 0);

}  // namespace images
