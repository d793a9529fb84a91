// A file's bytes as UTF-8 text. Nothing is guessed: the encoding is the one that a byte-order mark
// declares, or failing that the one that the user names.
#pragma once

#include <functional>

#include "support/io/files.hpp"
#include "support/io/sha256.hpp"

namespace io {

constexpr const char* utf8 = "UTF-8";

// Gives the next piece of a text, and "" at its end.
using TextSource = std::function<std::string()>;

// The file's bytes go to `hash` as they are read. One that does not decode is an error.
TextSource text_of(const Path& path, const std::string& named, const std::shared_ptr<Sha256>& hash);
TextSource text_in_memory(std::string text);

// The steps of text_of.

// One iconv conversion.
class Converter {
 public:
  Converter(const std::string& from, const std::string& to);
  // Converts as much of `bytes` as is valid, and leaves the rest there.
  std::string convert(std::string& bytes, bool last_piece = true);

 private:
  std::shared_ptr<void> iconv_;
};

// The encoding that a byte-order mark declares, or else `named`. The mark is removed.
std::string encoding_of(std::string& start, const std::string& named);
void refuse_other_formats(const std::string& start, const Path& path);

}  // namespace io
