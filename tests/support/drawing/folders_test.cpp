#include "support/drawing/folders.hpp"

#include "datasets/faces/faces.hpp"
#include "harness/scratch.hpp"
#include "harness/testing.hpp"

TEST_CASE("a face with 12 bits in a 16-bit file is the same face as with 8") {
  io::Picture eight{100, 80, 1, false}, twelve{100, 80, 1, true};
  for (int i = 0; i < 8000; ++i) {
    eight.samples.push_back(i % 6 * 13107);
    twelve.samples.push_back(i % 6 * 819);
  }
  const testing::Scratch scratch;
  const io::Picture read = photos::read_stretched(scratch.file("twelve.png", to_png(twelve)));
  CHECK(photos::as_face(read).pixels == photos::as_face(eight).pixels);
}
