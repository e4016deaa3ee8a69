#pragma once

#include "compute/plan/frame_plan.h"
#include "compute/plan/placed_view.h"

namespace basins {

/// Makes a program start its orbits where the view says, and takes the steps that the host has
/// taken off the user's limit.
template <class Scalar>
void enter(LinkedProgram<Scalar>& linked, const PlacedView& view);

}  // namespace basins
