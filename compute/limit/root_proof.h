#pragma once

#include <optional>

#include "compute/limit/ball_formula.h"
#include "compute/limit/limits.h"

namespace basins {

/// See Prover::root_near().
std::optional<ProvedRoot> prove_root(const BallFormula& formula, const Ball& z, int bits);

}  // namespace basins
