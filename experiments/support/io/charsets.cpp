#include "support/io/charsets.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/io/errors.hpp"
#include "support/io/text.hpp"

namespace io {

Converter::Converter(const std::string& from, const std::string& to) {
  iconv_t opened = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    fail<UsageError>("--encoding {} is not known to this system; 'iconv -l' lists those that are",
                     io::quoted(from == utf8 ? to : from));
  }
  iconv_.reset(opened, iconv_close);
}

std::string Converter::convert(std::string& bytes, bool last_piece) {
  // Four bytes for each, and room for a byte-order mark or a letter that was held back.
  std::string text(4 * bytes.size() + 8, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(iconv_.get(), &in, &in_left, &out, &out_left);
  if (last_piece) iconv(iconv_.get(), nullptr, nullptr, &out, &out_left);
  text.resize(text.size() - out_left);
  bytes.erase(0, bytes.size() - in_left);
  return text;
}

std::string encoding_of(std::string& start, const std::string& named) {
  using namespace std::string_view_literals;
  constexpr std::array marks{
      std::pair("\xEF\xBB\xBF"sv, utf8), std::pair("\xFF\xFE\0\0"sv, "UTF-32LE"),
      std::pair("\xFF\xFE"sv, "UTF-16LE"), std::pair("\xFE\xFF"sv, "UTF-16BE")};
  for (const auto& [mark, encoding] : marks) {
    if (!start.starts_with(mark)) continue;
    start.erase(0, mark.size());
    return encoding;
  }
  return named;
}

void refuse_other_formats(const std::string& start, const Path& path) {
  if (start.starts_with("PK\x03\x04") || start.starts_with("\xD0\xCF\x11\xE0")) {
    fail("{} is a spreadsheet or a zip file; save the table in it as CSV", name_of(path));
  }
  const std::string opening = lowercase(trimmed(std::string_view(start).substr(0, 64)));
  if (opening.starts_with("<!doctype") || opening.starts_with("<html")) {
    fail("{} is a web page, not a table; download it again", name_of(path));
  }
}

TextSource text_of(const Path& path, const std::string& named,
                   const std::shared_ptr<Sha256>& hash) {
  constexpr std::size_t piece = 1 << 18;
  constexpr std::size_t longest_character = 4;  // The next piece may finish one.
  auto file = std::make_shared<InputFile>(path);
  std::string start = file->read(piece);
  hash->add(start);
  const std::string encoding = encoding_of(start, named);
  refuse_other_formats(start, path);
  return [=, converter = Converter(encoding, utf8), pending = std::move(start),
          line = std::size_t{1}]() mutable {
    const std::string more = file->read(piece);
    hash->add(more);
    pending += more;
    if (file->cut_off()) {
      fail("{} is cut off: its gzip data ends early; copy it again", name_of(path));
    }
    const bool last_piece = more.size() < piece;
    std::string text = converter.convert(pending, last_piece);
    if (text.find('\0') != std::string::npos) {
      fail("{} is not text; save the table as CSV, or pass --encoding utf-16le if it is UTF-16",
           name_of(path));
    }
    line += std::ranges::count(text, '\n');
    if (pending.size() >= (last_piece ? 1 : longest_character) || !is_utf8(text)) {
      fail("{} line {} is not {} text; save the file as UTF-8, or name its encoding{}",
           name_of(path), line, encoding,
           encoding == utf8 ? ", which is likely --encoding windows-1252" : " with --encoding");
    }
    return text;
  };
}

TextSource text_in_memory(std::string text) {
  return [rest = std::move(text)]() mutable { return std::exchange(rest, ""); };
}

}  // namespace io
