#include "support/io/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace io {
namespace {

// Takes one character off the front. A byte that is not UTF-8 gives a negative number.
std::int32_t take_code_point(std::string_view& text) {
  std::int32_t point = static_cast<unsigned char>(text[0]);
  std::ptrdiff_t length = 1;
  if (point >= 0x80) {
    length = utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(text.data()), std::ssize(text),
                              &point);
  }
  text.remove_prefix(std::max<std::ptrdiff_t>(length, 1));
  return length > 0 ? point : -1;
}

// Unicode's form NFKC, once `change` (if any) has been applied to each character.
std::string normalised(const std::string& text, utf8proc_custom_func change) {
  std::uint8_t* mapped = nullptr;
  const auto size = utf8proc_map_custom(
      reinterpret_cast<const std::uint8_t*>(text.data()), std::ssize(text), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE), change,
      nullptr);
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  return size < 0 ? text : std::string(mapped, mapped + size);
}

bool is_unprintable(std::int32_t c) {
  const bool control = c < ' ' || (c >= 0x7F && c <= 0x9F);
  const bool breaks_or_reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return control || breaks_or_reorders || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto visible = [](unsigned char c) { return c > ' ' && c < 0x80; };
  if (!text.empty() && visible(text.front()) && visible(text.back())) return text;  // Most cells.
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    // Ctrl-Z closes a file from DOS.
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\x1A", "\u00A0", "\uFEFF"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_code_point(text) < 0) return false;
  }
  return true;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  if (is_ascii(lower)) return lower;  // Most cells.
  // Letter by letter, since full case folding would make one word of Maße and Masse.
  const auto small = [](std::int32_t c, void*) {
    return c == U'ς' ? std::int32_t{U'σ'} : utf8proc_tolower(c);
  };
  // Normalising comes first, since it can make capitals: ™ becomes TM.
  return normalised(normalised(lower, nullptr), small);
}

std::string name_key(std::string_view name) {
  std::string key = lowercase(trimmed(name));
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '\n'; });
  return key;
}

std::string quoted(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  return "'" + printable(text.substr(0, length)) + (length < text.size() ? "…'" : "'");
}

std::u32string code_points(std::string_view text) {
  std::u32string points;
  while (!text.empty()) {
    const std::int32_t point = take_code_point(text);
    points.push_back(point < 0 ? U'\uFFFD' : point);
  }
  return points;
}

bool is_letter_or_digit(char32_t c) {
  const std::string_view category = utf8proc_category_string(c);
  return category == "Lu" || category == "Ll" || category == "Lo" || category == "Nd";
}

std::string shell_word(const std::string& word) {
  if (word.find_first_of(" <>|&;'\"$*?()\\`#![]{}~") == std::string::npos) return word;
  std::string typed = "'";
  for (const char c : word) typed += c == '\'' ? "'\\''" : std::string(1, c);
  return typed + "'";
}

std::string printable(std::string_view text, std::string_view allowed) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view before = text;
    const std::int32_t point = take_code_point(text);
    if (point < 0) {
      safe += "\uFFFD";
    } else if (is_unprintable(point) && allowed.find(before[0]) == std::string_view::npos) {
      safe += ' ';
    } else {
      safe += before.substr(0, before.size() - text.size());
    }
  }
  return safe;
}

}  // namespace io
