#include "datasets/faces/surnames.hpp"

#include <iterator>
#include <sstream>

#include "support/io/errors.hpp"

namespace photos {

std::vector<std::string> surnames() {
  std::istringstream names(
      "Smith Johnson Williams Brown Jones Garcia Miller Davis Rodriguez Martinez Hernandez Lopez "
      "Gonzalez Wilson Anderson Thomas Taylor Moore Jackson Martin Lee Perez Thompson White Harris "
      "Sanchez Clark Ramirez Lewis Robinson Walker Young Allen King Wright Scott Torres Nguyen "
      "Hill Flores Green Adams Nelson Baker Hall Rivera Campbell Mitchell Carter Roberts Gomez "
      "Phillips Evans Turner Diaz Parker Cruz Edwards Collins Reyes Stewart Morris Morales Murphy "
      "Cook Rogers Gutierrez Ortiz Morgan Cooper Peterson Bailey Reed Kelly Howard Ramos Kim Cox "
      "Ward Watson");
  return {std::istream_iterator<std::string>(names), {}};
}

images::Pictures surname_stencils(const Font& font) {
  images::Pictures stencils;
  for (const std::string& name : surnames()) {
    images::Gray stencil = font.draw(name, 12);
    images::Box ink;
    for (int y = 0; y < stencil.height; ++y) {
      for (int x = 0; x < stencil.width; ++x) {
        stencil.at(y, x) = stencil.at(y, x) >= 128 ? 255 : 0;
        if (stencil.at(y, x) != 0) ink = enclosing(ink, {y, x, 1, 1});
      }
    }
    if (ink.height == 0) {
      io::fail("the font is too thin to show at 12 pixels; pass another with --font");
    }
    stencils.push_back(stencil.crop(ink));
  }
  return stencils;
}

}  // namespace photos
