#include "support/io/lines.hpp"

#include <fstream>
#include <utility>

#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "support/io/text.hpp"

namespace io {
namespace {

constexpr std::size_t chunk_bytes = 1 << 20;

TextSource unpacked_bytes(const Path& path) {
  return [path, file = std::make_shared<InputFile>(path)] {
    std::string bytes = file->read(chunk_bytes);
    if (file->cut_off())
      fail("{} is cut off: its gzip data ends early; copy it again", path.string());
    return bytes;
  };
}

TextSource raw_bytes(const Path& path) {
  auto file = std::make_shared<std::ifstream>(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  if (!*file) fail("cannot open {}: {}; check the path", path.string(), last_error());
  return [path, file] {
    std::string bytes(chunk_bytes, '\0');
    bytes.resize(file->read(bytes.data(), chunk_bytes).gcount());
    if (file->bad()) fail("cannot read {}: {}; check the path", path.string(), last_error());
    return bytes;
  };
}

// The second of two, since the first may come with a byte-order mark.
std::string encoded(char c, const std::string& encoding) {
  Converter converter(utf8, encoding);
  std::string first{c}, second{c};
  converter.convert(first, /*last_piece=*/false);
  return converter.convert(second);
}

// In UTF-16, the bytes of a line feed can also be the halves of two other characters.
std::size_t find_character(const std::string& bytes, const std::string& wanted, std::size_t from) {
  std::size_t at = bytes.find(wanted, from);
  while (at != std::string::npos && at % wanted.size() != 0) at = bytes.find(wanted, at + 1);
  return at;
}

TextForm form_of_first_line(std::string& start, const std::string& named) {
  const std::string encoding = encoding_of(start, named);
  const std::string carriage_return = encoded('\r', encoding);
  const std::size_t line_feed = find_character(start, encoded('\n', encoding), 0);
  std::size_t at = find_character(start, carriage_return, 0);
  if (at >= line_feed) return {encoding, '\n'};
  while (std::string_view(start).substr(at).starts_with(carriage_return))
    at += carriage_return.size();
  return {encoding, at == line_feed ? '\n' : '\r'};
}

}  // namespace

TextForm text_form_of(const Path& path, const std::string& encoding) {
  if (!std::filesystem::is_regular_file(path)) return {encoding};
  std::string start = unpacked_bytes(path)();
  return form_of_first_line(start, encoding);
}

LineReader::LineReader(const Path& path, const std::string& encoding)
    : bytes_(unpacked_bytes(path)),
      buffer_(bytes_()),
      form_(form_of_first_line(buffer_, encoding)),
      ending_(encoded(form_.line_end, form_.encoding)) {
  refuse_other_formats(buffer_, path);
}

LineReader::LineReader(const Path& path, TextForm form)
    : bytes_(path.extension() == ".gz" ? unpacked_bytes(path) : raw_bytes(path)),
      form_(std::move(form)),
      ending_(encoded(form_.line_end, form_.encoding)) {}

bool LineReader::next(std::string& line) {
  std::string bytes;
  // Chunks hold whole characters, so an ending never lies across two.
  for (bool ended = false; !ended;) {
    if (start_ >= buffer_.size()) {
      buffer_ = bytes_();
      start_ = 0;
    }
    if (buffer_.empty() && bytes.empty()) return false;
    const std::size_t end = std::min(find_character(buffer_, ending_, start_), buffer_.size());
    ended = end < buffer_.size() || buffer_.empty();
    if (bytes.size() <= limits::row_bytes) bytes.append(buffer_, start_, end - start_);
    start_ = end + ending_.size();
  }
  const bool too_long = bytes.size() > limits::row_bytes;
  // A new converter, since in some encodings a line can leave a state that changes the next.
  line = Converter(form_.encoding, utf8).convert(bytes);
  if (line.starts_with("\uFEFF")) line.erase(0, 3);
  line.erase(line.find_last_not_of('\r') + 1);
  const bool decoded = bytes.empty() && is_utf8(line) && line.find('\0') == std::string::npos;
  if (too_long || !decoded) line.assign(1, '\0');
  return true;
}

}  // namespace io
