#pragma once

#include <optional>

#include "compute/limit/limits.h"
#include "compute/limit/precision_ladder.h"

namespace basins {

/// See Prover::multiplier_at().
std::optional<std::complex<double>> multiplier_at_root(const PrecisionLadder& ladder,
                                                       const ProvedRoot& root);

}  // namespace basins
