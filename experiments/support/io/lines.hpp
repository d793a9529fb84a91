// A file as lines of text, for a reader that must not let one line change or stop another. The
// bytes are split into lines first, and then each line is decoded by itself.
#pragma once

#include "support/io/charsets.hpp"

namespace io {

struct TextForm {
  std::string encoding = utf8;
  char line_end = '\n';
};
// From the first line. A pipe cannot be read twice, so it gets `encoding` and line feeds.
TextForm text_form_of(const Path& path, const std::string& encoding);

class LineReader {
 public:
  // The file's byte-order mark and its first line show the form.
  LineReader(const Path& path, const std::string& encoding);
  // No byte of the file has a say in the form, and even gzip goes by the name.
  LineReader(const Path& path, TextForm form);

  // In UTF-8, without its ending. One that is too long, or does not decode, comes as a single NUL.
  bool next(std::string& line);

 private:
  TextSource bytes_;
  std::string buffer_;
  TextForm form_;
  std::string ending_;     // In the file's encoding.
  std::size_t start_ = 0;  // Of the next line, in the buffer.
};

}  // namespace io
