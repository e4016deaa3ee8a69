#pragma once

#include <optional>
#include <stop_token>

#include "compute/formulas/limit/precisions.h"
#include "compute/formulas/limit/root_search.h"

// The roots of a system. They are proved by the interval Newton method. Where the Jacobian is
// singular no ball can show a root, and a point counts as one if Newton's method converges to it in
// all the bits that are asked for.

namespace basins {

/// See Prover::root_near().
std::optional<ProvedRoot> prove_system_root(const IterationAtPrecisions& precisions, const Ball& z,
                                            int bits);

/// As find_roots(), but in no order, and perhaps with twins and with roots just outside.
FoundRoots find_system_roots(const IterationAtPrecisions& precisions, const Rectangle& rectangle,
                             int bits, int most_roots, const std::stop_token& stop);

}  // namespace basins
