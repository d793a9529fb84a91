// Signs that some rows are on the wrong side of a role, or on none.
#pragma once

#include "support/encoding/roles.hpp"

namespace tables {

std::vector<io::Doubt> doubts_about(const Table& table, const Role& role,
                                    const GroupColumn& groups);

}  // namespace tables
