#pragma once

#include "compute/plans/program/frame_plan.h"
#include "compute/plans/roots/root_layout.h"
#include "compute/scenes/scene/view.h"

namespace basins {

/// Gives the plan of a curved view's View::flat() the starts of that view itself.
void project(PlanSpec& plan, const Viewport& curved, const WorkingCoordinates& coordinates,
             std::complex<double> turn);

}  // namespace basins
