// Keeping what an earlier run left in --out. A model may have cost hours, or a privacy budget.
#pragma once

#include <set>

#include "support/io/files.hpp"

namespace cli {

using FileNames = std::set<std::string>;

constexpr const char* model_name = "model.safetensors";

bool holds_model(const io::Path& folder);
// All that is in the folder, if it exists, but for the lock and the drafts of a run.
FileNames names_in(const io::Path& folder);
// Those that are a model, a report, a figure of that report, or among `others`.
FileNames earlier_files(const io::Path& folder, const FileNames& others);

// Fails if copy_beside would have nowhere to write.
void require_room_beside(const io::Path& folder);
// Copies these into a new folder, such as "out-earlier-1" for "out", whole or not at all.
io::Path copy_beside(const io::Path& folder, const FileNames& names);

}  // namespace cli
