#pragma once

#include <optional>

#include "compute/limit/limits.h"
#include "compute/limit/precision_ladder.h"

namespace basins {

/// See Prover::infinity().
std::optional<AttractingInfinity> attracting_infinity(const PrecisionLadder& ladder, double length);

}  // namespace basins
