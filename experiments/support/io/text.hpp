// Comparing and showing what people type.
#pragma once

#include <string>
#include <string_view>

namespace io {

std::string_view trimmed(std::string_view text);
bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);
// In any script and any locale, with accents joined: macOS writes é as an e and an accent.
// Full-width letters and signs such as ™ become ordinary letters, and invisible characters go.
// Doing it twice changes nothing.
std::string lowercase(std::string_view text);
// Equal for "Credit Amount" and "credit_amount".
std::string name_key(std::string_view name);
// In quotes, on one line and shortened, for a message.
std::string quoted(std::string_view text);

// A byte that is not UTF-8 becomes U+FFFD.
std::u32string code_points(std::string_view text);
bool is_letter_or_digit(char32_t c);  // Of any script.

// As it must be typed in a command.
std::string shell_word(const std::string& word);
// With a space for each character that could take over a terminal, reorder what it shows or spoil
// XML. A byte that is not UTF-8, as in some paths, becomes U+FFFD.
std::string printable(std::string_view text, std::string_view allowed = "");

}  // namespace io
