#include "compute/plans/shading/cell_rule.h"

#include "compute/kernel/record.h"

namespace basins {
namespace {

/// A smaller picture has too few pixels that lie far from a boundary.
constexpr std::size_t kFewestPixels = 100'000;

}  // namespace

std::optional<kernel::CellRule<>> cell_rule_for(const PlanSpec& plan, const Scene& scene) {
  const ProgramSpec& program = plan.first_try;
  // The user's own rules draw edges that no singularity marks, and so does the search for a plane's
  // start.
  if (scene.every_pixel || scene.stop != StopRule::kAuto || scene.tolerance || scene.max_steps ||
      scene.escape || (program.code && program.code->start_rounds > 1) || plan.is_piecewise() ||
      program.reference || program.numbers == Numbers::kWide || plan.size.area() < kFewestPixels) {
    return std::nullopt;
  }
  const kernel::Shading<double>& shading = program.constants.shading;
  const auto detail = static_cast<float>(program.ramps->finest_detail);
  // A jump in colour shows as a bend of its own size, and may put a pixel off by three quarters of
  // it. A kink does half as much, and only gradients have jumps.
  constexpr int kBendOfJump = 3;
  constexpr int kBendOfKink = 6;
  // Towards the rim of a cycle's region, the count grows as 1 / distance.
  constexpr float kShareOfCount = 0.25F;
  switch (scene.colouring.look) {
    case Look::kSteps:
      return {{kBendOfJump, kernel::kStepsField,
               detail / static_cast<float>(shading.style.laps_per_step), 0}};
    case Look::kTraps:
    case Look::kPhase:
      return {{kBendOfJump, kernel::kMeasureField, detail, 0}};
    default:
      return {{kBendOfKink, kernel::kStepsField,
               kShareOfCount * static_cast<float>(shading.halfway), kShareOfCount}};
  }
}

}  // namespace basins
