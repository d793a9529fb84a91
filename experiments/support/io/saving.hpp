// Writing files whole or not at all.
#pragma once

#include <functional>

#include "support/io/files.hpp"

namespace io {

enum class Access { everyone, owner_only };
// A kill or a full disk leaves the old file, or none.
void write_file(const Path& path, std::string_view bytes, Access access = Access::everyone);
// The same for several. All are written out, then `make_way` is called, and then each takes its
// name.
void write_files(const std::vector<std::pair<Path, std::string_view>>& files,
                 const std::function<void()>& make_way);
// As write_file, unless the file exists. Of several writers at once, exactly one gets `true`.
bool write_new_file(const Path& path, std::string_view bytes);

// Removes what a kill in the middle of those may have left. Nobody else may be writing there.
void remove_drafts(const Path& folder);

}  // namespace io
