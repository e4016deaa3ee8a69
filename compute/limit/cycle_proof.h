#pragma once

#include <optional>

#include "compute/limit/limits.h"
#include "compute/limit/precision_ladder.h"

namespace basins {

/// See Prover::cycle_near().
std::optional<ProvedCycle> prove_cycle(const PrecisionLadder& ladder, const Ball& z);

}  // namespace basins
