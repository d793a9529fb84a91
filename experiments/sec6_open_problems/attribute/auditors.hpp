// Fresh auditors that look for the attribute in output pictures.
#pragma once

#include "beyond/audit/audit.hpp"
#include "datasets/faces/two_groups.hpp"
#include "sec6_open_problems/attribute/attribute.hpp"

namespace attribute {

// The auditors of tables (beyond/audit) see the pictures' components. The paper's convolutional
// adversary sees their pixels, for `steps` steps. All are scored on the test part.
std::vector<fairness::Finding> audit_pictures(const photos::TwoGroups& outputs,
                                              const Components& components, std::size_t steps,
                                              const Rng& rng, const game::Tick& tick);

}  // namespace attribute
