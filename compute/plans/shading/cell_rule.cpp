#include "compute/plans/shading/cell_rule.h"

#include "compute/kernel/record.h"

namespace basins {
namespace {

/// A smaller picture has too few pixels that lie far from a boundary.
constexpr std::size_t kFewestPixels = 100'000;

}  // namespace

std::optional<kernel::CellRule<>> cell_rule_for(const PlanSpec& plan, const Scene& scene) {
  const ProgramSpec& program = plan.first_try;
  // The user's own rules draw edges that no singularity marks, and so do the search for a plane's
  // start and a step that is not analytic.
  if (scene.every_pixel || scene.stop != StopRule::kAuto || scene.tolerance || scene.max_steps ||
      scene.escape ||
      (program.code && (program.code->start_rounds > 1 || !program.code->is_analytic())) ||
      plan.is_piecewise() || program.reference || program.numbers == Numbers::kWide ||
      plan.size.area() < kFewestPixels) {
    return std::nullopt;
  }
  const kernel::Shading<double>& shading = program.constants.shading;
  // A jump in colour shows as a bend of its own size, and may put a pixel off by three quarters of
  // it. A kink does half as much, and only gradients have jumps.
  constexpr int kBendOfJump = 3;
  constexpr int kBendOfKink = 6;
  // Towards the rim of a cycle's region, the count grows as 1 / distance.
  constexpr float kShareOfCount = 0.25F;
  std::optional<kernel::CellRule<>> of_gradient;
  for (int k = 0; k < std::ssize(scene.colouring.layers); ++k) {
    const Layer& layer = scene.colouring.layers[k];
    if (!layer.runs_through_gradient()) {
      continue;
    }
    // A rule watches one field. A texture winds round each point that leads straight to a root.
    if (of_gradient || is_texture(layer.look)) {
      return std::nullopt;
    }
    const auto detail = static_cast<float>(program.ramps->gradients[k].finest_detail);
    of_gradient = {kBendOfJump, kernel::measure_field(k), detail, 0};
    if (layer.look == Look::kSteps) {
      of_gradient->field = kernel::kStepsField;
      of_gradient->most_change /= static_cast<float>(shading.style.layers.at[k].laps);
    }
  }
  return of_gradient.value_or(kernel::CellRule<>{
      shading.style.layer_count > 1 ? kBendOfJump : kBendOfKink, kernel::kStepsField,
      kShareOfCount * static_cast<float>(shading.halfway), kShareOfCount});
}

}  // namespace basins
