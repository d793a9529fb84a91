#include <stb_image_write.h>

#include "datasets/generated/faces.hpp"
#include "harness/testing.hpp"
#include "support/picture/header.hpp"
#include "support/picture/picture.hpp"

using namespace testing;
using namespace io;
using namespace std::string_literals;

namespace {

std::string exif_block(char orientation, bool big_endian) {
  return big_endian ? "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + "\0\0"s
                    : "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + orientation + "\0\0\0"s;
}

void append_to(void* text, void* bytes, int size) {
  static_cast<std::string*>(text)->append(static_cast<char*>(bytes), size);
}

}  // namespace

TEST_CASE("PNG keeps every sample, in each depth and colour form") {
  Rng rng{1};
  for (int form = 0; form < 8; ++form) {
    Picture picture{5, 3, 1 + form % 4, form >= 4};
    for (int i = 0; i < 15 * picture.channels; ++i) {
      picture.samples.push_back(form >= 4 ? rng.below(65536) : 257 * rng.below(256));
    }
    const std::string png = to_png(picture);
    const Picture back = decode_picture(png, "p");
    CHECK(back.samples == picture.samples);
    CHECK(back.sixteen_bit == picture.sixteen_bit);
    CHECK(refuses([&] { decode_picture(png.substr(0, png.size() - 13), "p"); }, {"cut off"}));
  }
}

TEST_CASE("all eight EXIF orientations come out upright") {
  const std::string png = to_png(Picture{2, 3, 1, true, {1, 2, 3, 4, 5, 6}});
  const std::vector<std::vector<std::uint16_t>> expected{
      {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
      {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (char orientation = 1; orientation <= 8; ++orientation) {
    const std::string exif = exif_block(orientation, orientation % 2 == 0);
    const std::string chunk = "\0\0\0"s + char(exif.size()) + "eXIf" + exif + "crc.";
    const Picture picture = decode_picture(std::string(png).insert(33, chunk), "p");
    CHECK(picture.samples == expected[orientation - 1]);
    CHECK(picture.width == (orientation <= 4 ? 3 : 2));
  }
  for (std::size_t length = 0; length < 20; ++length) {
    CHECK(exif_orientation(exif_block(6, true).substr(0, length)) == 1);
  }
}

TEST_CASE("JPEG and BMP are read, turned, and refused when cut off") {
  const images::Gray face = images::generated_faces(1, Rng{2})[0];
  std::string jpeg, bmp;
  stbi_write_jpg_to_func(append_to, &jpeg, 80, 100, 1, face.pixels.data(), 95);
  stbi_write_bmp_to_func(append_to, &bmp, 80, 100, 1, face.pixels.data());
  for (const std::string& bytes : {jpeg, bmp}) {
    CHECK(gap(decode_picture(bytes, "p").brightness(), images::as_tensor({face})) < 0.1);
    CHECK(
        refuses([&] { decode_picture(bytes.substr(0, bytes.size() * 3 / 4), "p"); }, {"cut off"}));
  }
  const std::string exif = "Exif\0\0"s + exif_block(6, true);
  CHECK(decode_picture(jpeg.insert(2, "\xFF\xE1\0"s + char(exif.size() + 2) + exif), "p").width ==
        100);
}

TEST_CASE("PGM honours its white level, its byte order and its text form") {
  const std::vector<std::uint16_t> expected{0, 13107, 65535};
  CHECK(decode_picture("P5 3 1 255\n\0\x33\xFF"s, "p").samples == expected);
  CHECK(decode_picture("P5\n# note\n3 1\n1000\n\0\0\0\xC8\x03\xE8"s, "p").samples == expected);
  CHECK(decode_picture("P2 3 1 15\n0 3\n15\n", "p").samples == expected);
  CHECK(refuses([] { decode_picture("P5 3 1 255\nab", "p"); }, {"cut off"}));
}

TEST_CASE("a huge picture is refused from its header, and a non-picture by name") {
  const auto with_sides = [](const std::string& side) {
    return to_png(zeros({1, 1, 1, 1})).replace(16, 8, side + side);
  };
  CHECK(refuses([&] { decode_picture(with_sides("\0\0\x20\0"s), "big.png"); },
                {"big.png", "8192 × 8192", "limit"}));
  CHECK(
      refuses([&] { decode_picture(with_sides("\0\x01\0\0"s), "big.png"); }, {"big.png", "limit"}));
  CHECK(refuses([] { decode_picture("hello", "notes.txt"); }, {"notes.txt", "not a PNG"}));
}

TEST_CASE("forms that would lose frames or get wrong colours are refused") {
  CHECK(refuses([] { decode_picture("P5 1 1 255\naP5 1 1 255\nb", "p"); }, {"animation"}));

  // One pixel of one bit, after the headers and a palette of two colours.
  const std::string os2 = "BM\x24\0\0\0\0\0\0\0\x20\0\0\0\x0C\0\0\0\1\0\1\0\1\0\1\0rgbRGB\0\0\0\0"s;
  CHECK(refuses([&] { decode_picture(os2, "p"); }, {"OS/2", "save it as PNG"}));

  const std::string frame = "\xFF\xC0\0\x14\x08\0\1\0\1\4\1\x11\0\2\x11\0\3\x11\0\4\x11\0\xFF\xD9"s;
  const std::string adobe = "\xFF\xEE\0\x0E"s + "Adobe\0\x64\0\0\0\0\0"s;
  CHECK(refuses([&] { inspect_picture("\xFF\xD8" + frame, "p"); }, {"four channels"}));
  CHECK(inspect_picture("\xFF\xD8" + adobe + frame, "p").width == 1);
}

TEST_CASE("a PNG's size is found behind Apple's leading chunk") {
  const std::string png = to_png(zeros({1, 1, 2, 3})).insert(8, "\0\0\0\4CgBIP\0 \6crc."s);
  CHECK(inspect_picture(png, "p").width == 3);
}

TEST_CASE("transparent pixels look like white paper") {
  const Picture picture{1, 2, 2, false, {0, 0, 0, 65535}};
  CHECK(gap(picture.brightness(), tensor({1, 1, 1, 2}, {1, -1})) == 0);
}

TEST_CASE("levels that are stretched go back exactly") {
  Rng rng{3};
  for (const int span : {1, 255, 1000, 4095, 16000, 40000}) {
    Picture picture{8, 8, 2, true};
    const int lowest = rng.below(2) * rng.below(65536 - span);
    while (picture.samples.size() < 128) picture.samples.push_back(lowest + rng.below(span + 1));
    const Picture before = picture;
    picture.stretch();
    picture.squeeze();
    CHECK(picture.samples == before.samples);
  }
  Picture twelve_bits{1, 3, 1, true, {0, 819, 4095}};
  twelve_bits.stretch();
  CHECK(twelve_bits.samples == std::vector<std::uint16_t>{0, 13107, 65535});
}
