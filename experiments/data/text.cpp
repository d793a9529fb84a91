#include "data/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "data/errors.hpp"

namespace io {
namespace {

// Converts as much of `bytes` as is valid, and leaves the rest there.
std::string convert(std::string& bytes, const char* from, const char* to = "UTF-8") {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) fail("this system cannot read {}", from);
  std::string text(4 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  bytes.erase(0, bytes.size() - in_left);
  return text;
}

// Removes a byte-order mark. Without one, UTF-16 shows itself by the zeros in its Latin letters.
const char* wide_encoding(std::string& start) {
  if (start.starts_with("\xEF\xBB\xBF")) start.erase(0, 3);
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    const bool little = start[0] == '\xFF';
    start.erase(0, 2);
    return little ? "UTF-16LE" : "UTF-16BE";
  }
  if (start.size() < 4 || start[0] == start[1]) return nullptr;
  if (start[1] == 0 && start[3] == 0) return "UTF-16LE";
  return start[0] == 0 && start[2] == 0 ? "UTF-16BE" : nullptr;
}

void refuse_other_formats(const std::string& start, const Path& path) {
  if (start.starts_with("PK\x03\x04") || start.starts_with("\xD0\xCF\x11\xE0")) {
    fail("{} is a spreadsheet or a zip file; save the table in it as CSV", path.string());
  }
  const std::string opening = lowercase(trimmed(std::string_view(start).substr(0, 64)));
  if (opening.starts_with("<!doctype") || opening.starts_with("<html")) {
    fail("{} is a web page, not a table; download it again", path.string());
  }
}

}  // namespace

TextSource text_of(const Path& path) {
  constexpr std::size_t piece = 1 << 16;
  auto file = std::make_shared<InputFile>(path);
  std::string start = file->read(piece);
  const char* encoding = wide_encoding(start);
  refuse_other_formats(start, path);
  return [=, pending = std::move(start)]() mutable {
    pending += file->read(piece);
    if (file->cut_off())
      fail("{} is cut off: its gzip data ends early; copy it again", path.string());
    std::string text = encoding ? convert(pending, encoding) : std::exchange(pending, "");
    // Up to three bytes may be the start of a character that the next piece finishes.
    if (pending.size() > 3 || (text.empty() && !pending.empty())) {
      fail("{} is not valid {}; save it as UTF-8", path.string(), encoding);
    }
    if (text.find('\0') != std::string::npos) {
      fail("{} is not text; save the table as CSV", path.string());
    }
    return text;
  };
}

TextSource text_in_memory(std::string text) {
  return [rest = std::move(text)]() mutable { return std::exchange(rest, ""); };
}

std::string as_utf8(std::string text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
  std::string invalid = text;
  convert(invalid, "UTF-8", "UTF-16LE");
  if (invalid.empty()) return text;
  std::string converted = convert(text, "WINDOWS-1252");
  while (!text.empty()) converted += "\uFFFD" + convert(text.erase(0, 1), "WINDOWS-1252");
  return converted;
}

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00A0", "\uFEFF"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

// macOS writes é as an e followed by an accent.
static std::string with_accents_joined(std::string text) {
  if (std::ranges::count(text, '\xCC') == 0) return text;
  constexpr std::array<std::array<std::string_view, 3>, 7> accents{{{"\u0300", "aeiou", "àèìòù"},
                                                                    {"\u0301", "aeiouy", "áéíóúý"},
                                                                    {"\u0302", "aeiou", "âêîôû"},
                                                                    {"\u0303", "ano", "ãñõ"},
                                                                    {"\u0308", "aeiouy", "äëïöüÿ"},
                                                                    {"\u030A", "a", "å"},
                                                                    {"\u0327", "c", "ç"}}};
  for (const auto& [accent, bare, joined] : accents) {
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
      const std::size_t letter = std::ranges::find(bare, text[at - 1]) - bare.begin();
      if (letter == bare.size() || text[at] != accent[0] || text[at + 1] != accent[1]) continue;
      text.replace(at - 1, 3, joined.substr(2 * letter, 2));
    }
  }
  return text;
}

// ASCII and the accented Latin letters À to Þ, so that no result depends on the machine's locale.
std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (std::size_t i = 0; i < lower.size(); ++i) {
    const auto byte = static_cast<unsigned char>(lower[i]);
    const bool accented =
        i > 0 && lower[i - 1] == '\xC3' && byte >= 0x80 && byte <= 0x9E && byte != 0x97;
    if (accented || (byte >= 'A' && byte <= 'Z')) lower[i] = static_cast<char>(byte + 0x20);
  }
  return with_accents_joined(std::move(lower));
}

std::string name_key(std::string_view name) {
  std::string key = lowercase(trimmed(name));
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '\n'; });
  return key;
}

std::string shown(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  std::string line(text.substr(0, length));
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return "'" + line + (length < text.size() ? "…'" : "'");
}

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 13> marks{"?",      "na",    "n/a",     "nan",     "null",
                                                   "<na>",   "#n/a",  "#div/0!", "#value!", "#ref!",
                                                   "#name?", "#num!", "#null!"};
  if (cell.empty()) return true;
  if (std::string_view("?nN<#").find(cell[0]) == std::string_view::npos) return false;
  return cell.size() <= 7 && std::ranges::find(marks, lowercase(cell)) != marks.end();
}

}  // namespace io
