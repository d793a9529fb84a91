// Small pictures with a few lines under each, as one SVG.
#pragma once

#include <string>
#include <vector>

namespace report {

struct Tile {
  std::string png;
  std::vector<std::string> lines;  // Three at most.
};
std::string gallery_svg(const std::vector<Tile>& tiles, const std::string& stamp);

}  // namespace report
