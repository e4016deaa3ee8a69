#pragma once

#include <span>
#include <vector>

#include "compute/formulas/tape/iteration.h"

namespace basins {

/// Where the orbits of one value of a plane's parameter start, to about `bits` bits, by the search
/// of kernel/plane_starts.h. Empty if the start has no value there.
std::vector<Ball> starts_at(const Iteration& plane, std::span<const Ball> slots,
                            const Ball& parameter, slong bits);

/// For each start that the plane follows, the plane of that start alone.
std::vector<Iteration> by_start(const Iteration& plane);

}  // namespace basins
