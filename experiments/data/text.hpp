// Text as people save it, turned into UTF-8 that can be compared.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "data/files.hpp"

namespace io {

// Gives the next piece of a text, and "" at its end.
using TextSource = std::function<std::string()>;

// The file's text without its byte-order mark. UTF-16 becomes UTF-8; other bytes pass unchanged.
TextSource text_of(const Path& path);
TextSource text_in_memory(std::string text);

// Leaves valid UTF-8 alone, and reads anything else as Windows-1252.
std::string as_utf8(std::string text);

std::string_view trimmed(std::string_view text);
std::string lowercase(std::string_view text);
// Equal for "Credit Amount" and "credit_amount".
std::string name_key(std::string_view name);
// In quotes, on one line and shortened, for a message.
std::string shown(std::string_view text);

// Empty, "?", "NA", "NaN", "null" or a spreadsheet's error. "None" is a value.
bool is_missing(std::string_view cell);

}  // namespace io
