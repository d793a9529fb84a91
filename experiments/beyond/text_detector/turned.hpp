// Rectangles at any angle, and cutting them out of pictures.
#pragma once

#include <cmath>
#include <numbers>

#include "beyond/text_detector/colour.hpp"

namespace images {

// In pixels from a picture's top left corner. The first pixel's centre is (0.5, 0.5).
struct Point {
  double y = 0, x = 0;
};

// Clockwise about the origin, on a picture whose y runs down.
struct Rotation {
  explicit Rotation(double degrees)
      : sine(std::sin(degrees * std::numbers::pi / 180)),
        cosine(std::cos(degrees * std::numbers::pi / 180)) {}
  Point operator()(Point p) const { return {p.y * cosine + p.x * sine, p.x * cosine - p.y * sine}; }

  double sine, cosine;
};

struct TurnedBox {
  static TurnedBox level(const Box& box);
  // The point that lies `down` and `along` from the centre, by the box's own axes.
  Point at(double down, double along) const;
  TurnedBox grown(double rows, double columns) const {
    return {centre, height + 2 * rows, width + 2 * columns, degrees};
  }
  TurnedBox scaled(double by) const {
    return {{centre.y * by, centre.x * by}, height * by, width * by, degrees};
  }
  double area() const { return height * width; }
  bool holds(Point point) const;
  std::vector<Point> corners() const;
  Box bounds() const;  // The upright box round it.

  Point centre;
  double height = 0, width = 0;
  double degrees = 0;  // Clockwise.
};
using TurnedBoxes = std::vector<TurnedBox>;

// The smallest box at this angle that holds all of the points.
TurnedBox enclosing(const std::vector<Point>& points, double degrees);

// Calls visit(y, x) for each pixel of the frame whose centre is in the box.
template <class Visit>
void for_each_pixel(const TurnedBox& box, const Box& frame, Visit visit) {
  const Rotation upright(-box.degrees);
  const Box near = overlap(box.bounds(), frame);
  for (int y = near.top; y < near.bottom(); ++y) {
    for (int x = near.left; x < near.right(); ++x) {
      const Point p = upright({y + 0.5 - box.centre.y, x + 0.5 - box.centre.x});
      if (2 * std::abs(p.y) < box.height && 2 * std::abs(p.x) < box.width) visit(y, x);
    }
  }
}

void paint(Gray& picture, const TurnedBox& box, std::uint8_t level);
Gray mask_of(const TurnedBoxes& boxes, const Box& frame);  // 255 inside, 0 outside.
// Of the box's pixels that are in the picture, the share where the mask is not 0. 1 if none are.
double share_masked(const TurnedBox& box, const Gray& mask);

// What lies in the window, made upright and `zoom` times as large, by bilinear interpolation.
// Past the picture's edge is the level `outside`, or for a colour picture middle gray.
constexpr std::uint8_t middle_gray = 128;
Gray cut_out(const Gray& picture, const TurnedBox& window, double zoom, std::uint8_t outside);
Colour cut_out(const Colour& picture, const TurnedBox& window, double zoom);

// The whole of a stencil, turned clockwise, on a ground of 0.
Gray turned(const Gray& stencil, double degrees);

}  // namespace images
