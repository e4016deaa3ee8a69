#pragma once

#include <span>
#include <vector>

#include "compute/base/ball.h"
#include "compute/formula/formula.h"
#include "compute/tape/tape.h"

namespace basins {

/// The tape's outputs. Those that depend on a singularity are not finite.
std::vector<Ball> evaluate(const Tape& tape, const Formula& formula, std::span<const Ball> slots,
                           std::span<const Ball> state, slong bits);

}  // namespace basins
