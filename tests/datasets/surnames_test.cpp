#include "datasets/faces/surnames.hpp"

#include <set>

#include "harness/scratch.hpp"
#include "harness/testing.hpp"

using namespace testing;
using namespace photos;

TEST_CASE("eighty different surnames fit on a face") {
  const images::Pictures stencils = surname_stencils(Font());
  std::set<std::vector<std::uint8_t>> distinct;
  for (const images::Gray& stencil : stencils) {
    distinct.insert(stencil.pixels);
    CHECK(stencil.width <= images::face_width);
    CHECK((stencil.height >= 8 && stencil.height <= 13));
  }
  CHECK(distinct.size() == 80);
  const Scratch scratch;
  CHECK(refuses([&] { Font(scratch.file("f.ttf", "not a font at all")); }, {"f.ttf", "TrueType"}));
  const std::string whole = io::read_file(system_font("DejaVuSans"), SIZE_MAX);
  const std::string half = whole.substr(0, whole.size() / 2);
  CHECK(refuses([&] { Font(scratch.file("cut.ttf", half)); }, {"cut.ttf", "TrueType"}));
}
