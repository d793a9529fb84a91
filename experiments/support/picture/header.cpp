#include "support/picture/header.hpp"

#include <libexif/exif-data.h>
#include <stb_image.h>

#include <cstdlib>

#include "support/io/bytes.hpp"
#include "support/io/errors.hpp"
#include "support/io/limits.hpp"

namespace io {
namespace {

using std::size_t;
using Format = PictureHeader::Format;

constexpr const char* several_frames = "an animation; save each frame as a picture of its own";

// Each of these adds what stb_image does not tell, and says whether the file is complete.

bool inspect_png(std::string_view bytes, PictureHeader& header) {
  for (size_t at = 8; at + 12 <= bytes.size(); at += 12 + number_at(bytes, at, 4)) {
    const std::string_view type = bytes.substr(at + 4, 4);
    if (type == "acTL") header.unsupported = several_frames;
    if (type == "eXIf") {
      header.orientation = exif_orientation(bytes.substr(at + 8, number_at(bytes, at, 4)));
    }
    if (type == "IEND") return true;
  }
  return false;
}

// Segments are skipped by their length, which passes over the markers of any thumbnail inside them.
bool inspect_jpeg(std::string_view bytes, PictureHeader& header) {
  bool four_channels = false, names_its_colours = false;
  for (size_t at = 2; (at = bytes.find('\xFF', at)) != std::string_view::npos;) {
    const size_t marker = number_at(bytes, ++at, 1);
    if (marker == 0xD9) {
      if (four_channels && !names_its_colours) {
        header.unsupported = "a JPEG that does not say what its four channels are; save it as RGB";
      }
      return true;
    }
    if (marker < 0xC0 || marker == 0xFF || (marker >= 0xD0 && marker <= 0xD8)) continue;
    const std::string_view segment = bytes.substr(at + 1, number_at(bytes, at + 1, 2));
    if (marker == 0xE1 && segment.size() > 8 && segment.substr(2, 4) == "Exif") {
      header.orientation = exif_orientation(segment.substr(8));
    }
    const bool starts_frame = marker <= 0xC2;
    if (starts_frame) four_channels = number_at(segment, 7, 1) == 4;
    if (marker == 0xEE && segment.find("Adobe") == 2) names_its_colours = true;
    at += 1 + segment.size();
  }
  return false;
}

bool inspect_bmp(std::string_view bytes, PictureHeader& header) {
  const auto field = [&](size_t at, size_t length) { return number_at(bytes, at, length, false); };
  const bool old = field(14, 4) == 12;
  const size_t bits = field(old ? 24 : 28, 2);
  // stb_image miscounts the colours in such a palette.
  if (old && bits <= 8) header.unsupported = "an OS/2 bitmap with a palette; save it as PNG";
  const size_t row = (header.width * bits + 31) / 32 * 4;
  return field(10, 4) + static_cast<double>(row) * header.height <= bytes.size();
}

bool inspect_netpbm(std::string_view bytes, PictureHeader& header) {
  size_t at = 2;
  for (size_t* field : {&header.width, &header.height, &header.white}) {
    while ((at = bytes.find_first_not_of(" \t\r\n", at)) < bytes.size() && bytes[at] == '#') {
      at = bytes.find_first_of("\r\n", at);
    }
    for (*field = 0;
         at < bytes.size() && bytes[at] >= '0' && bytes[at] <= '9' && *field < 1'000'000'000;
         ++at) {
      *field = 10 * *field + (bytes[at] - '0');
    }
  }
  if (at >= bytes.size()) return false;
  header.raster = at + 1;
  const bool colour = bytes[1] == '3' || bytes[1] == '6';
  const double samples = static_cast<double>(header.width) * header.height * (colour ? 3 : 1);
  const bool binary = bytes[1] >= '5';
  const double end = header.raster + samples * (binary && header.white > 255 ? 2 : 1);
  if (end > bytes.size()) return false;
  if (binary && bytes.substr(size_t(end)).starts_with(bytes.substr(0, 2))) {
    header.unsupported = several_frames;
  }
  return true;
}

// The header with its size, for the formats that stb_image decodes.
PictureHeader measured(Format format, std::string_view bytes, const std::string& name) {
  int width = 0, height = 0;
  if (!stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), bytes.size(), &width,
                             &height, nullptr)) {
    fail(
        "{} is cut off, damaged, of a rare form, or far past the limit of {} pixels; save it again "
        "as PNG",
        name, limits::pixels);
  }
  // A bitmap's height is negative if its rows run from the top.
  return {format, size_t(std::labs(width)), size_t(std::labs(height))};
}

}  // namespace

PictureHeader inspect_picture(std::string_view bytes, const std::string& name) {
  PictureHeader header{Format::png};
  bool complete = false;
  if (bytes.starts_with("\x89PNG")) {
    header = measured(Format::png, bytes, name);
    complete = inspect_png(bytes, header);
  } else if (bytes.starts_with("\xFF\xD8")) {
    header = measured(Format::jpeg, bytes, name);
    complete = inspect_jpeg(bytes, header);
  } else if (bytes.starts_with("BM") && number_at(bytes, 14, 4, false) <= 124) {
    header = measured(Format::bmp, bytes, name);
    complete = inspect_bmp(bytes, header);
  } else if (bytes.starts_with("P2") || bytes.starts_with("P3") || bytes.starts_with("P5") ||
             bytes.starts_with("P6")) {
    header.format = Format::netpbm;
    complete = inspect_netpbm(bytes, header);
  } else {
    fail("{} is not a PNG, JPEG, BMP or PGM picture; convert it to one", name);
  }
  if (static_cast<double>(header.width) * header.height > limits::pixels) {
    fail("{} is {} × {}, past the limit of {} pixels; scale it down", name, header.width,
         header.height, limits::pixels);
  }
  if (!complete) fail("{} is cut off; copy it again", name);
  if (header.unsupported) fail("{} is {}", name, header.unsupported);
  if (header.width == 0 || header.height == 0 || header.white == 0 || header.white > 65535) {
    fail("{} has a damaged header; save it again", name);
  }
  return header;
}

int exif_orientation(std::string_view tiff) {
  const std::string block = std::string("Exif\0\0", 6).append(tiff);
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()),
      exif_data_unref);
  if (!exif) throw std::bad_alloc();
  const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (!entry || entry->size < 2) return 1;
  const int value = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  return value >= 1 && value <= 8 ? value : 1;
}

}  // namespace io
