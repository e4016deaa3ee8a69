#include "compute/plans/program/frame_plan.h"

namespace basins {

FramePlan::FramePlan(PlanSpec spec)
    : PlanOutline(spec), first_try(spec.first_try), retry(std::move(spec.retry)), quick(first_try) {
  if (quick_limit) {
    spec.first_try.constants.stop.limit = *quick_limit;
    quick = PackedProgram(spec.first_try);
  }
  if (cell_rule) {
    spec.first_try.constants.shading.gives_corners = true;
    corners = PackedProgram(std::move(spec.first_try));
  }
}

}  // namespace basins
