// The public side of `pate fit`, from which alone the columns' types and scaling are learned.
#pragma once

#include "data/dataset.hpp"
#include "pate_commands/private_table.hpp"

namespace commands {

// With its columns lined up with the private table's. It has an S only if --sensitive was given.
io::Dataset read_public(TableFlags& flags, const std::string& path, const PrivateTable& priv);

}  // namespace commands
