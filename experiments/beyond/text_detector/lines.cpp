#include "beyond/text_detector/lines.hpp"

#include <algorithm>
#include <numeric>

namespace images {

using std::size_t;

double Line::score(size_t count) const {
  const auto end = chances.begin() + std::min(count, chances.size());
  return std::accumulate(chances.begin(), end, 0.0) / count;
}

// Tries every whole degree. Of equal boxes it keeps the level one.
static TurnedBox smallest_box(const std::vector<Point>& cell_centres) {
  const auto box_at = [&](int degrees) { return enclosing(cell_centres, degrees).grown(0.5, 0.5); };
  TurnedBox best = box_at(0);
  for (int degrees = -45; degrees < 45; ++degrees) {
    const TurnedBox box = box_at(degrees);
    if (box.area() < best.area()) best = box;
  }
  return best;
}

// [group-cells]
std::vector<Line> group_cells(const Tensor& chances, Real likely) {
  constexpr int gap = 3;  // Cells to either side that still join: a space between words.
  const Box all{0, 0, int(chances.shape(0)), int(chances.shape(1))};
  Gray visited(all.height, all.width);
  std::vector<Box> waiting;
  const auto visit = [&](int y, int x) {
    if (visited.at(y, x) == 0 && chances(y, x) > likely) waiting.push_back({y, x, 1, 1});
    visited.at(y, x) = 1;
  };
  std::vector<Line> lines;
  for (size_t start = 0; start < chances.size(); ++start) {
    visit(start / all.width, start % all.width);
    if (waiting.empty()) continue;
    Line line;
    std::vector<Point> centres;
    while (!waiting.empty()) {
      const Box cell = waiting.back(), near = overlap(cell.grown(1, gap), all);
      waiting.pop_back();
      line.level_box = enclosing(line.level_box, cell);
      centres.push_back({cell.top + 0.5, cell.left + 0.5});
      line.chances.push_back(chances(cell.top, cell.left));
      for (int y = near.top; y < near.bottom(); ++y)
        for (int x = near.left; x < near.right(); ++x) visit(y, x);
    }
    line.box = smallest_box(centres);
    std::ranges::sort(line.chances, std::greater());
    lines.push_back(std::move(line));
  }
  return lines;
}
// [/group-cells]

namespace {

// Of the threshold: the chance above which a cell joins a line.
constexpr double likely_share = 0.6;
// Enlarged views find small print. They cost most in large pictures, which seldom have any.
constexpr size_t most_enlarged = 4'000'000;

// A line that one view has seen.
struct Candidate {
  Line line;
  TurnedBox box, with_margin;  // In the picture's pixels.
  int halvings;
};

void add_candidates(std::vector<Candidate>& candidates, const View& view, const Tensor& chances,
                    int halvings, double threshold) {
  constexpr double above = 0.75, beside = 2;  // The margins, in cells.
  constexpr double one_letter = 6;  // In pixels. A line's last letter may be too faint to see.
  const auto in_pixels = [&](const TurnedBox& cells) {
    return view.in_picture(cells).scaled(1 << halvings);
  };
  for (const Line& line : group_cells(chances, likely_share * threshold)) {
    const TurnedBox with_margin = in_pixels(line.box.grown(above, beside)).grown(0, one_letter);
    candidates.push_back({line, in_pixels(line.box), with_margin, halvings});
  }
}

constexpr int fewest_cells = 8;

// The line's score over at least that many cells, less a little for each halving.
double evidence(const Candidate& c, int cells) {
  constexpr double share_of_box = 0.4;  // A ragged patch of leaves fills less of its box than this.
  constexpr double for_each_halving = 0.1;
  const double count = std::max<double>(cells, share_of_box * c.line.box.area());
  return c.line.score(count) - for_each_halving * c.halvings;
}

// For each pixel, how many of the views that are not halved saw some trace of a line there.
Gray count_votes(const std::vector<Candidate>& candidates, const Box& frame) {
  constexpr double trace = 0.3;
  Gray votes(frame.height, frame.width);
  for (const Candidate& c : candidates) {
    if (c.halvings > 0 || evidence(c, fewest_cells) < trace) continue;
    for_each_pixel(c.box, frame, [&](int y, int x) { ++votes.at(y, x); });
  }
  return votes;
}

constexpr int more_cells = 30;  // For each halving.

// [line-score]
// The more that a mistake would erase, the more evidence a line needs.
bool is_text(const Candidate& c, double threshold) {
  constexpr double allowance = 0.1;
  const bool small_print =
      c.halvings == 0 && c.box.height <= 20 && c.box.width >= 3.5 * c.box.height;
  const double needed = small_print ? threshold - allowance : threshold;
  return evidence(c, fewest_cells + more_cells * c.halvings) > needed;
}
// [/line-score]

// Scenery seldom looks like text from several directions, but faint letters do.
bool is_nearly_text(const Candidate& c, const Gray& votes, double threshold) {
  constexpr double nearly = 0.06, for_each_other_view = 0.1;
  if (c.halvings > 0) {
    const bool long_and_low = c.box.width >= 2 * c.box.height;
    return long_and_low && evidence(c, fewest_cells + more_cells) > threshold - nearly;
  }
  const int y = std::clamp<int>(c.box.centre.y, 0, votes.height - 1);
  const int x = std::clamp<int>(c.box.centre.x, 0, votes.width - 1);
  const int other_views = votes.at(y, x) - 1;
  return evidence(c, fewest_cells) + for_each_other_view * other_views > threshold;
}

// Several views find one line, and some find only single letters of it, whose boxes would show
// where the letters stood. So the finest and longest box comes first, and those that it covers are
// dropped.
Detections judge(std::vector<Candidate> candidates, const Box& frame, double threshold) {
  std::ranges::stable_sort(candidates, {},
                           [](const Candidate& c) { return std::pair(c.halvings, -c.box.width); });
  const Gray votes = count_votes(candidates, frame);
  Detections found;
  Gray erased(frame.height, frame.width);
  for (const Candidate& c : candidates) {
    const bool text = is_text(c, threshold);
    if (!text && !is_nearly_text(c, votes, threshold)) continue;
    // A box from a halved picture is coarse, and so sticks out further.
    if (share_masked(c.box, erased) > (c.halvings == 0 ? 0.9 : 0.6)) continue;
    if (text) {
      found.text.push_back(c.with_margin);
      paint(erased, c.with_margin, 255);
    } else {
      found.doubts.push_back(c.box);
    }
  }
  return found;
}

std::vector<Box> shrunk(std::vector<Box> boxes, int by) {
  for (Box& box : boxes) {
    box = {box.top / by, box.left / by, box.height / by + 1, box.width / by + 1};
  }
  return boxes;
}

}  // namespace

// [pyramid]
Detections find_text(const Ensemble& detectors, const Colour& picture, const Search& search,
                     const std::vector<Box>& focus) {
  std::vector<Candidate> candidates;
  const Scenes levels = pyramid(picture);
  for (int halvings = 0; halvings < std::ssize(levels); ++halvings) {
    const auto look = [&](double degrees, double zoom) {
      const View view(levels[halvings], degrees, zoom);
      const Tensor chances = view.chances(detectors, shrunk(focus, 1 << halvings));
      add_candidates(candidates, view, chances, halvings, search.threshold);
    };
    for (int i = 0; i < search.directions; ++i) look(180.0 * i / search.directions, 1);
    if (halvings == 0 && picture.frame().area() <= most_enlarged) {
      for (const double degrees : {0, 90}) look(degrees, 1.5);
    }
  }
  return judge(std::move(candidates), picture.frame(), search.threshold);
}
// [/pyramid]

// [second-look]
Detections still_in_doubt(const Detections& before, const TurnedBoxes& after, const Box& frame) {
  const Gray erased = mask_of(before.text, frame);
  Detections left;
  for (const TurnedBox& doubt : before.doubts) {
    if (share_masked(doubt, erased) < 0.5) left.doubts.push_back(doubt);
  }
  // The strip of picture along a fill looks like a line of text, so what lies that near is no news.
  constexpr double near = 10;  // In pixels.
  for (const TurnedBox& line : after) {
    if (share_masked(line.grown(near, 0), erased) < 0.1) left.text.push_back(line);
  }
  return left;
}
// [/second-look]

}  // namespace images
