// What the owner of a private table is told about it: on standard error only, and without changing
// what the run does.
#pragma once

#include "tools/private/fit_method.hpp"

namespace pate {

void tell_owner(const std::string& text);

// A summary, and a warning for each sign of a misreading. With `in_full`, every column too.
void tell_what_was_read(const PrivateFile& file, const FitTask& task, bool in_full);

// If people seem to have several lines that are not protected together. The report cannot say so,
// and this corrects it, so it comes last.
void warn_of_repeats(const PrivateRows& rows);

}  // namespace pate
