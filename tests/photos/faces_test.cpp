#include "photos/faces.hpp"

#include "harness/testing.hpp"

TEST_CASE("a face with 12 bits in a 16-bit file is the same face as with 8") {
  io::Picture eight{100, 80, 1, false}, twelve{100, 80, 1, true};
  for (int i = 0; i < 8000; ++i) {
    eight.samples.push_back(i % 6 * 13107);
    twelve.samples.push_back(i % 6 * 819);
  }
  CHECK(photos::as_face(twelve).pixels == photos::as_face(eight).pixels);
}
