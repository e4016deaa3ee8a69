#pragma once

#include <optional>

#include "compute/plans/program/frame_plan.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

/// How the cells of a plan that has its style may be filled, if at all; see kernel/cells.h.
std::optional<kernel::CellRule<>> cell_rule_for(const PlanSpec& plan, const Scene& scene);

}  // namespace basins
