#include "beyond/text_detector/turned.hpp"

#include <algorithm>
#include <span>

namespace images {

TurnedBox TurnedBox::level(const Box& box) {
  const Point centre{box.top + box.height / 2.0, box.left + box.width / 2.0};
  return {centre, double(box.height), double(box.width)};
}

Point TurnedBox::at(double down, double along) const {
  const Point offset = Rotation(degrees)({down, along});
  return {centre.y + offset.y, centre.x + offset.x};
}

bool TurnedBox::holds(Point point) const {
  const Point offset{point.y - centre.y, point.x - centre.x};
  if (std::abs(offset.y) + std::abs(offset.x) > height + width) return false;  // Spares the sines.
  const Point upright = Rotation(-degrees)(offset);
  return 2 * std::abs(upright.y) < height && 2 * std::abs(upright.x) < width;
}

std::vector<Point> TurnedBox::corners() const {
  const double down = height / 2, along = width / 2;
  return {at(-down, -along), at(-down, along), at(down, along), at(down, -along)};
}

Box TurnedBox::bounds() const {
  const TurnedBox upright = enclosing(corners(), 0);
  const int top = std::lround(centre.y - upright.height / 2);
  const int left = std::lround(centre.x - upright.width / 2);
  const int bottom = std::lround(centre.y + upright.height / 2);
  const int right = std::lround(centre.x + upright.width / 2);
  return {top, left, bottom - top, right - left};
}

TurnedBox enclosing(const std::vector<Point>& points, double degrees) {
  const Rotation upright(-degrees);
  Point least = upright(points.at(0)), most = least;
  for (const Point& point : points) {
    const Point p = upright(point);
    least = {std::min(least.y, p.y), std::min(least.x, p.x)};
    most = {std::max(most.y, p.y), std::max(most.x, p.x)};
  }
  const Point centre = Rotation(degrees)({(least.y + most.y) / 2, (least.x + most.x) / 2});
  return {centre, most.y - least.y, most.x - least.x, degrees};
}

void paint(Gray& picture, const TurnedBox& box, std::uint8_t level) {
  for_each_pixel(box, picture.frame(), [&](int y, int x) { picture.at(y, x) = level; });
}

Gray mask_of(const TurnedBoxes& boxes, const Box& frame) {
  Gray mask(frame.height, frame.width);
  for (const TurnedBox& box : boxes) paint(mask, box, 255);
  return mask;
}

double share_masked(const TurnedBox& box, const Gray& mask) {
  std::size_t pixels = 0, masked = 0;
  for_each_pixel(box, mask.frame(), [&](int y, int x) {
    ++pixels;
    if (mask.at(y, x) != 0) ++masked;
  });
  return pixels == 0 ? 1 : double(masked) / pixels;
}

// Places are counted in whole 65,536ths of a pixel, so a shift splits one into pixel and fraction.
constexpr int fraction_bits = 16;
constexpr std::int64_t whole_pixel = 1 << fraction_bits;

static std::int64_t fixed(double pixels) { return std::llround(pixels * whole_pixel); }

// A blend of the four pixels round a place, in which the nearer ones count for more.
static std::uint8_t level_at(const Gray& picture, std::int64_t from_top, std::int64_t from_left,
                             std::uint8_t outside) {
  const auto level = [&](int row, int column) -> std::int64_t {
    const bool inside = row >= 0 && row < picture.height && column >= 0 && column < picture.width;
    return inside ? picture.at(row, column) : outside;
  };
  const int y = from_top >> fraction_bits, x = from_left >> fraction_bits;
  const std::int64_t down = from_top & (whole_pixel - 1), along = from_left & (whole_pixel - 1);
  if (down == 0 && along == 0) return level(y, x);
  const std::int64_t upper = (whole_pixel - along) * level(y, x) + along * level(y, x + 1);
  const std::int64_t lower = (whole_pixel - along) * level(y + 1, x) + along * level(y + 1, x + 1);
  const std::int64_t blend = (whole_pixel - down) * upper + down * lower;
  return (blend + whole_pixel * whole_pixel / 2) >> (2 * fraction_bits);
}

Gray cut_out(const Gray& picture, const TurnedBox& window, double zoom, std::uint8_t outside) {
  Gray part(std::lround(window.height * zoom), std::lround(window.width * zoom));
  const Point step = Rotation(window.degrees)({0, 1 / zoom});
  const std::int64_t step_y = fixed(step.y), step_x = fixed(step.x);
  for (int row = 0; row < part.height; ++row) {
    const Point first =
        window.at((row + 0.5 - part.height / 2.0) / zoom, (0.5 - part.width / 2.0) / zoom);
    std::int64_t from_top = fixed(first.y - 0.5), from_left = fixed(first.x - 0.5);
    for (std::uint8_t& pixel :
         std::span(part.pixels).subspan(std::size_t(row) * part.width, part.width)) {
      pixel = level_at(picture, from_top, from_left, outside);
      from_top += step_y;
      from_left += step_x;
    }
  }
  return part;
}

Colour cut_out(const Colour& picture, const TurnedBox& window, double zoom) {
  const auto plane = [&](int c) { return cut_out(picture.planes[c], window, zoom, middle_gray); };
  return {plane(0), plane(1), plane(2)};
}

Gray turned(const Gray& stencil, double degrees) {
  return cut_out(stencil, enclosing(TurnedBox::level(stencil.frame()).corners(), -degrees), 1, 0);
}

}  // namespace images
